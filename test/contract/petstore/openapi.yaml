# Written as a team would have it before Pawl: OpenAPI 3.0, in several files, with its own users.
openapi: 3.0.3
info: { title: Pet shop, version: 1.10 }
x-kernel-prefix: /pawl
servers:
  - url: https://{host}/api/{major}
    variables:
      host: { default: shop.example.com }
      major: { default: v3 }
  - url: http://localhost:3000/api/v3/
tags:
  - { name: Pets }
  - { name: Users, description: The shop's customers. }
paths:
  /pets:
    $ref: paths/pets.yaml
  /pets/{petId}:
    $ref: paths/pet.yaml
  /users:
    $ref: "paths/users.yaml#/~1users"
  /users/{userId}:
    $ref: "paths/users.yaml#/~1users~1%7BuserId%7D"
components:
  schemas:
    $ref: schemas/index.yaml
  responses:
    NotFound:
      description: The shop has no such thing.
      content:
        application/problem+json:
          schema: { $ref: "#/components/schemas/Problem" }
