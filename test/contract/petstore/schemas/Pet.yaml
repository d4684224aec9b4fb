type: object
required: [id, name, price, nickname]
properties:
  id: { type: string, format: uuid }
  name: { type: string, minLength: 1, example: Rex }
  price: { type: integer, minimum: 0, exclusiveMinimum: true }
  nickname: { type: string, nullable: true }
