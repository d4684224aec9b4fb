import { createRequire } from 'node:module';
import { dirname } from 'node:path';
import fastifyStatic from '@fastify/static';
import type { FastifyInstance } from 'fastify';
import type { Contract } from '../contract/document.js';
import { pagePath } from '../contract/paths.js';

const page = (docsUrl: string) => `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>API reference</title>
<link rel="icon" href="${docsUrl}/assets/favicon-32x32.png">
<link rel="stylesheet" href="${docsUrl}/assets/swagger-ui.css">
<div id="docs"></div>
<script src="${docsUrl}/assets/swagger-ui-bundle.js"></script>
<script src="${docsUrl}/start.js"></script>
</html>`;

// From 150 rows on, Swagger UI draws only those on the screen, so the browser's search misses the rest.
// This plugin makes a list for each tag, which stays below that.
const wholeList = `() => ({ wrapComponents: { operations: (List, { React }) => (props) => {
  const tags = props.specSelectors.taggedOperations();
  const listOf = (tag) => React.createElement(List, { ...props, key: tag,
    specSelectors: { ...props.specSelectors, taggedOperations: () => tags.filter((_, name) => name === tag) } });
  return tags.keySeq().toArray().map(listOf);
} } })`;

// Without `validatorUrl: null`, Swagger UI sends the contract's address to an outside service.
const start = (url: string) =>
  `SwaggerUIBundle({ plugins: [${wholeList}], ...${JSON.stringify({
    url,
    dom_id: '#docs',
    deepLinking: true,
    tryItOutEnabled: true,
    validatorUrl: null,
  })} });`;

const policy =
  "default-src 'self'; img-src 'self' data:; style-src 'self' 'unsafe-inline'; frame-ancestors 'none'";

/** The contract, and Swagger UI from this server's own files. */
export async function addDocs(app: FastifyInstance, contract: Contract) {
  const base = app.prefix;
  const [docs, document] = [pagePath(contract, '/docs'), pagePath(contract, '/openapi.json')];
  const json = JSON.stringify({ ...contract, servers: [{ url: base || '/' }] });
  app.get(document, (_, reply) => reply.type('application/json').send(json));
  for (const url of [docs, `${docs}/`]) {
    app.get(url, (_, reply) =>
      reply
        .type('text/html')
        .header('content-security-policy', policy)
        .send(page(base + docs)),
    );
  }
  app.get(`${docs}/start.js`, (_, reply) =>
    reply.type('text/javascript').send(start(base + document)),
  );
  await app.register(fastifyStatic, {
    root: dirname(createRequire(import.meta.url).resolve('swagger-ui-dist/package.json')),
    prefix: `${docs}/assets/`,
    allowedPath: (path) =>
      /^\/(swagger-ui-bundle\.js|swagger-ui\.css|favicon-32x32\.png)$/.test(path),
    decorateReply: false,
  });
}
