# Schemas that the shipped API has no use for.
paths:
  /parcels/{depot}/{slots}:
    put:
      operationId: bookParcel
      x-offline: { kind: set }
      parameters:
        - { name: depot, in: path, required: true, schema: { type: integer, format: uint8 } }
        - name: slots
          in: path
          required: true
          schema: { type: array, items: { type: string, format: uuid } }
      requestBody:
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Parcel" }
      responses: &done { "204": { description: Done } }
    patch:
      operationId: changeParcel
      x-offline: { kind: merge }
      parameters:
        - { name: depot, in: path, required: true, schema: { type: string, maxLength: 3 } }
        - { name: slots, in: path, required: true, schema: { type: boolean } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Parcel" }
      responses: *done
components:
  schemas:
    Parcel:
      type: object
      required: [label, speed]
      unevaluatedProperties: false
      dependentRequired: { price: [due] }
      properties:
        label: { type: string, readOnly: true }
        speed: { type: string, enum: [slow, fast], default: slow }
        code: { type: string, pattern: "^[A-Z]{2}-[0-9]$", description: 'Such as "AB-1".' }
        pin: { type: string, minLength: 2, maxLength: 4, writeOnly: true }
        price: { type: number, multipleOf: 0.01, minimum: 0, maximum: 100 }
        count: { type: integer, format: int16 }
        serial: { type: string, format: int64 }
        due: { type: string, format: date-time }
        contact: { type: [string, "null"], format: email }
        size: { enum: [[1, 2], { w: 1 }, null] }
        tags: { type: array, uniqueItems: true, items: { type: string, format: uuid } }
        extras: { type: object, additionalProperties: true }
        byDepot: { type: object, propertyNames: { format: uuid } }
        inner: { type: array, maxItems: 2, items: { $ref: "#/components/schemas/Parcel" } }
        payer:
          discriminator: { propertyName: kind }
          oneOf:
            - type: object
              required: [kind]
              additionalProperties: false
              properties:
                kind: { type: string, enum: [firm] }
                number: { type: integer, readOnly: true }
            - type: object
              required: [kind, number]
              properties:
                kind: { type: string, enum: [card] }
                number: { type: integer }
                currency: { type: string, default: EUR }
