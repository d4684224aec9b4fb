/** How one type of field appears in the contract, the table, a list and an example. */
export interface FieldType {
  schema: { type: string; [keyword: string]: unknown };
  /** The Drizzle function that makes its column, and that function's options. */
  column: [builder: string, options?: string];
  example: unknown;
  list: readonly ('filter' | 'sort' | 'search')[];
}

const largest = Number.MAX_SAFE_INTEGER;

export const plainTypes: Record<string, FieldType> = {
  text: {
    schema: { type: 'string', minLength: 1, maxLength: 200 },
    column: ['text'],
    example: 'Example',
    list: ['filter', 'sort', 'search'],
  },
  longtext: {
    schema: { type: 'string', maxLength: 20_000 },
    column: ['text'],
    example: 'A longer example.',
    list: ['search'],
  },
  integer: {
    schema: { type: 'integer', format: 'int32' },
    column: ['integer'],
    example: 3,
    list: ['filter', 'sort'],
  },
  number: {
    schema: { type: 'number' },
    column: ['doublePrecision'],
    example: 2.5,
    list: ['filter', 'sort'],
  },
  money: {
    schema: { type: 'integer', minimum: -largest, maximum: largest, description: 'In minor units' },
    column: ['bigint', "{ mode: 'number' }"],
    example: 1999,
    list: ['filter', 'sort'],
  },
  boolean: { schema: { type: 'boolean' }, column: ['boolean'], example: true, list: ['filter'] },
  date: {
    schema: { type: 'string', format: 'date' },
    column: ['date'],
    example: '2030-01-31',
    list: ['filter', 'sort'],
  },
  instant: {
    schema: { type: 'string', format: 'date-time' },
    column: ['instant'],
    example: '2030-01-31T09:30:00.000Z',
    list: ['filter', 'sort'],
  },
};

export const enumType = (values: readonly string[]): FieldType => ({
  schema: { type: 'string', enum: values },
  column: ['text', `{ enum: [${values.map((value) => `'${value}'`).join(', ')}] }`],
  example: values[0],
  list: ['filter'],
});

export const referenceType = (kind: string): FieldType => ({
  schema: { type: 'string', format: 'uuid', 'x-ref': kind },
  column: ['uuid'],
  example: '01900000-0000-7000-8000-000000000001',
  list: ['filter'],
});

export const typeNames = [...Object.keys(plainTypes), 'enum=A,B', 'ref', 'ref=RESOURCE'].join(', ');
