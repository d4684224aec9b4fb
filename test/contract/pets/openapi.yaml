# A contract as other teams write them: one schema for both directions, forms, headers and odd paths.
x-parts:
  pet: &pet { $ref: "#/components/schemas/Pet" }
  onePet: &onePet
    description: A pet
    content: { application/xml: { schema: *pet }, application/json: { schema: *pet } }
  petId:
    &petId [
      {
        name: pet-id,
        in: path,
        required: true,
        schema: { type: string, format: uuid, readOnly: true },
      },
    ]
  echo: &echo
    "200":
      description: What the handler got
      content: { application/vnd.api+json: { schema: { type: object } } }

paths:
  /pets:
    get:
      operationId: listPets
      x-replica: { of: pets, window: all, limit: 100 }
      parameters:
        [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
      responses:
        2XX:
          description: Pets
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: *pet }
                  nextCursor: { $ref: "#/components/schemas/NextCursor" }
    post:
      operationId: addPet
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json: &newPet
            schema:
              allOf:
                - *pet
                - { properties: { id: { $ref: "#/components/schemas/NewId" } }, required: [pin] }
          application/xml: *newPet
          application/x-www-form-urlencoded: *newPet
      responses:
        "201": *onePet
        default:
          { description: Failed, content: { application/json: { schema: { type: object } } } }
  /pets/{pet-id}:
    parameters: *petId
    get: { operationId: getPet, responses: { "200": *onePet } }
    put:
      operationId: putPet
      requestBody: { required: true, content: { application/json: { schema: *pet } } }
      responses: { "200": *onePet, "201": *onePet }
    patch:
      operationId: updatePet
      x-offline: { kind: merge }
      requestBody:
        required: true
        content: { application/merge-patch+json: { schema: *pet } }
      responses: { "200": *onePet }
    delete: { operationId: deletePet, responses: { "204": { description: Deleted } } }
  /pets/{pet-id}:adopt:
    post:
      operationId: adoptPet
      x-offline: { kind: set }
      parameters: *petId
      responses: { "200": *onePet }
  /orders/{orderId}/lines/{line}.{format}:
    parameters:
      - { name: orderId, in: path, required: true, schema: { type: string } }
    put:
      operationId: putLine
      x-offline: { kind: set }
      parameters:
        - { name: orderId, in: path, required: true, schema: { type: integer, format: int64 } }
        - {
            name: line,
            in: path,
            required: true,
            schema: { type: array, items: { type: integer } },
          }
        - { name: format, in: path, required: true, schema: { type: string } }
      responses: *echo
  /search:
    get:
      operationId: search
      parameters:
        - { name: X-Store, in: header, required: true, schema: { type: integer } }
        - { name: X-Flags, in: header, schema: { type: array, items: { type: string } } }
        - { name: status, in: query, schema: &texts { type: array, items: { type: string } } }
        - { name: tags, in: query, explode: false, schema: *texts }
        - { name: words, in: query, style: spaceDelimited, schema: *texts }
        - name: ids
          in: query
          style: pipeDelimited
          schema: { type: array, items: { type: integer } }
        - { name: weight, in: query, schema: { type: number } }
        - { name: note, in: query, allowEmptyValue: true, schema: { type: string } }
        - name: filter
          in: query
          style: deepObject
          schema:
            type: object
            additionalProperties: false
            properties:
              young: { type: boolean }
              size: { type: object, properties: { min: { type: integer } } }
        - name: near
          in: query
          schema: { type: object, properties: { lat: { type: number }, lon: { type: number } } }
        - name: where
          in: query
          content: { application/json: { schema: { type: object, required: [a] } } }
      responses: *echo
  /photos:
    put:
      operationId: putPhoto
      requestBody: { content: { image/*: { schema: &binary { type: string, format: binary } } } }
      responses:
        "200": { description: The same photo, content: { image/*: { schema: *binary } } }
    post:
      operationId: uploadPhotos
      x-body-limit: 2000000
      requestBody:
        required: true
        content:
          multipart/form-data:
            schema:
              type: object
              required: [files]
              properties:
                files: { type: array, items: { type: string, format: binary, maxLength: 10 } }
                rating: { type: integer }
                place: { type: object, properties: { city: { type: string } } }
            encoding: { files: { contentType: image/* } }
      responses: *echo
    get:
      operationId: getPhoto
      responses:
        "200": { description: Bytes, content: { application/octet-stream: { schema: *binary } } }
  /login:
    get:
      operationId: logIn
      parameters: [{ name: limit, in: query, schema: { type: integer } }]
      responses:
        "200":
          description: A greeting
          headers:
            X-Rate-Limit: { required: true, schema: { type: integer, format: int32 } }
            X-Expires-After: { schema: { type: string, format: date-time } }
          content: { text/plain: { schema: { type: string } } }
        "202": { description: Later }
  /logout:
    get: { operationId: logOut, responses: { default: { description: Done } } }
  /home:
    get: { operationId: goHome, responses: { "302": { description: Elsewhere } } }

components:
  schemas:
    Pet:
      type: object
      required: [createdAt]
      properties:
        id: { type: string }
        createdAt: { $ref: "#/components/schemas/Created" }
        name: { type: string }
        status: { type: string, enum: [available, sold], default: available }
        pin: { type: [string, "null"], writeOnly: true }
        details:
          oneOf: [{ $ref: "#/components/schemas/Details" }, { type: "null" }]
    Created: { type: string, format: date-time, readOnly: true }
    Details:
      type: object
      allOf:
        - properties:
            price: { type: number, multipleOf: 0.01 }
            chip: { type: integer, format: int64 }
            doorCode: { type: string, writeOnly: true }
            friendId: { type: string, format: uuid, x-ref: pets }
            extra: { type: object }
            litter: { type: array, items: { $ref: "#/components/schemas/Details" } }
