get:
  operationId: listPets
  tags: [Pets]
  x-replica: { of: pets, window: all, limit: 100 }
  parameters:
    - $ref: "#/components/parameters/Limit"
    - $ref: "#/components/parameters/Cursor"
  responses:
    200:
      description: A page of pets.
      content:
        application/json:
          schema:
            type: object
            required: [items, nextCursor]
            properties:
              items: { type: array, items: { $ref: ../schemas/Pet.yaml } }
              nextCursor: { type: string, nullable: true }
post:
  operationId: addPet
  tags: [Pets]
  x-offline: { kind: create }
  requestBody:
    required: true
    content:
      application/json:
        schema:
          type: object
          required: [name, price]
          properties:
            id: { $ref: "#/components/schemas/NewId" }
            name: { $ref: "../schemas/Pet.yaml#/properties/name" }
            price: { $ref: "../schemas/Pet.yaml#/properties/price" }
            nickname: { type: string, nullable: true }
  responses:
    201:
      description: The new pet.
      content:
        application/json:
          schema: { $ref: ../schemas/Pet.yaml }
      links:
        pet: { operationId: getPet, parameters: { petId: $response.body#/id } }
