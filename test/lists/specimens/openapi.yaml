info: { title: Specimens, version: "1" }
paths:
  /specimens:
    get:
      operationId: listSpecimens
      x-replica: { of: specimens, window: all, limit: 1000 }
      x-list:
        filter:
          &all [
            shelfId,
            name,
            label,
            country,
            code,
            urgency,
            price,
            serial,
            legs,
            weight,
            length,
            alive,
            foundOn,
            fedAt,
            seenAt,
            boxedAt,
          ]
        sort: *all
        search: [name, label]
      responses:
        "200": { $ref: "#/components/responses/SpecimenPage" }
  /shelves/{shelfId}/specimens:
    get:
      operationId: listShelf
      x-list: { filter: [legs], sort: [name] }
      parameters:
        - { name: shelfId, in: path, required: true, schema: { type: string, format: uuid } }
      responses:
        "200": { $ref: "#/components/responses/SpecimenPage" }

components:
  responses:
    SpecimenPage:
      description: A page.
      content:
        application/json:
          schema:
            type: object
            required: [items, nextCursor]
            properties:
              items: { type: array, items: { $ref: "#/components/schemas/Specimen" } }
              nextCursor: { $ref: "#/components/schemas/NextCursor" }
  schemas:
    Specimen:
      type: object
      required: [id, name, legs]
      properties:
        id: { type: string, format: uuid }
        shelfId: { type: [string, "null"], format: uuid }
        name: { type: string }
        shout: { type: string }
        label: { type: [string, "null"] }
        country: { type: [string, "null"] }
        code: { type: [string, "null"], x-code: true }
        urgency: { type: [string, "null"], enum: [low, medium, high, null] }
        price: { type: [string, "null"], format: decimal }
        serial: { type: [string, "null"], format: int64 }
        legs: { type: integer }
        weight: { type: [number, "null"] }
        length: { type: [number, "null"] }
        alive: { type: [boolean, "null"] }
        foundOn: { type: [string, "null"], format: date }
        fedAt: { type: [string, "null"] }
        seenAt: { type: [string, "null"], format: date-time }
        boxedAt: { type: [string, "null"], format: date-time }
        extra: { type: [object, "null"] }
