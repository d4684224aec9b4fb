parameters:
  - { name: petId, in: path, required: true, schema: { type: string, format: uuid } }
get:
  operationId: getPet
  tags: [Pets]
  responses:
    200:
      description: The pet.
      content:
        application/json:
          schema: { $ref: "../openapi.yaml#/components/schemas/Pet" }
    404: { $ref: "../openapi.yaml#/components/responses/NotFound" }
