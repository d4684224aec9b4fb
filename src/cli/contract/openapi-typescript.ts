// The build bundles this file, so that users do not install the library: it asks for TypeScript 5
// as a peer, though it works with Pawl's TypeScript 6.
export { astToString, default as openapiTypescript } from 'openapi-typescript';
