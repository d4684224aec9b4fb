// The keywords that the kernel adds to Ajv. `request-schema.ts` says where each is used.

import {
  _,
  type CodeKeywordDefinition,
  type KeywordCxt,
  type KeywordDefinition,
} from 'ajv/dist/2020.js';
import { keywordChecks, mostDepth } from '../../../protocol/checks/keywords.js';

type Name = keyof typeof keywordChecks;

/** `code` is how a generated checks.ts reaches the same function. */
const checkOf = ({ gen }: KeywordCxt, name: Name) =>
  gen.scopeValue('keyword', { ref: keywordChecks[name], code: _`keywordChecks[${name}]` });

const keyword = (name: Name, more?: Partial<CodeKeywordDefinition>): KeywordDefinition => ({
  keyword: name,
  code: (cxt) => cxt.pass(_`${checkOf(cxt, name)}(${cxt.data})`),
  ...more,
});

/** A keyword that may put a normal form in its value's place. A field's name is only checked. */
const normalising = (name: Name, message: string) =>
  keyword(name, {
    error: { message },
    code(cxt) {
      const { gen, data, it } = cxt;
      if (it.propertyName) return cxt.pass(_`${checkOf(cxt, name)}(${data})`);
      const { parentData: parent, parentDataProperty: key } = it;
      cxt.pass(_`${checkOf(cxt, name)}(${data}, ${parent}, ${key})`);
      // For the keywords that follow. Unless `data` is read twice, Ajv drops its declaration.
      gen.if(_`${data} && ${parent}`, () => gen.assign(data, _`${parent}[${key}]`));
    },
  });

export const keywords: KeywordDefinition[] = [
  keyword('storable', {
    error: {
      message: `must hold no NUL, broken Unicode or number too large to keep exactly, and nest at most ${mostDepth} deep`,
    },
  }),
  normalising('uuid', 'must be a UUID'),
  normalising('newId', 'must be a UUIDv7; leave it out to have one minted'),
  normalising('instant', 'must be an RFC 3339 time with an offset, such as 2027-03-01T10:00:00Z'),
  keyword('decimalStep', {
    type: 'number',
    code: (cxt) => cxt.pass(_`${checkOf(cxt, 'decimalStep')}(${cxt.schemaCode}, ${cxt.data})`),
    error: { message: ({ schema }) => `must be a multiple of ${schema}` },
  }),
  keyword('distinct', { type: 'array', error: { message: 'must not have the same item twice' } }),
  {
    keyword: 'fileOfBytes',
    errors: false,
    error: {
      message: ({ schema: [least, most] }) =>
        `must be a file${least ? ` of at least ${least} bytes` : ''}${most === undefined ? '' : ` of at most ${most} bytes`}`,
    },
    validate: ([least = 0, most = Infinity]: number[], file: unknown) =>
      file instanceof File && file.size >= least && file.size <= most,
  },
  keyword('counted', {
    code: (cxt) => cxt.pass(_`${checkOf(cxt, 'counted')}.call(this, ${cxt.data})`),
  }),
];
