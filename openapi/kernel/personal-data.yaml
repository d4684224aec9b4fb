tags:
  - name: Personal data
    description: Exporting and erasing what is stored about a person.

paths:
  /users/{userId}/export:
    parameters: &userId
      - {
          name: userId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a001,
        }
    post:
      operationId: exportUser
      summary: Export all that is stored by or about a user
      description: It includes the user's private records, so the trail notes who asked. Only an owner may export an owner.
      tags: [Personal data]
      x-requires: [admin, sign-in]
      responses:
        "200":
          description: One JSON object a line, each with a `type`. The last has the type `end`.
          content:
            application/x-ndjson:
              schema: { type: string }
  /users/{userId}/erase:
    parameters: *userId
    post:
      operationId: eraseUser
      summary: Erase a disabled user
      description: It cannot be undone. Their name and email go from everything, the trail included, and their own records are deleted.
      tags: [Personal data]
      x-requires: [admin, sign-in]
      responses:
        "200": &report
          description: What was done.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/RemovalReport" }
        "422":
          {
            description: "`user_enabled`: disable the user first. `devices_not_handed_in`: wait for their devices, or revoke them. Also `still_referenced` and `module_off`.",
          }
  /records/{kind}/{recordId}/purge:
    post:
      operationId: purgeRecord
      summary: Delete a record with its trail
      description: It cannot be undone. It also works for a record that is deleted already.
      tags: [Personal data]
      x-requires: [admin, sign-in]
      parameters:
        - {
            name: kind,
            in: path,
            required: true,
            description: "The record kind, such as `customers`.",
            schema: { type: string },
            example: reviewItems,
          }
        - {
            name: recordId,
            in: path,
            required: true,
            schema: { $ref: "common.yaml#/components/schemas/Id" },
            example: 01900000-0000-7000-8000-00000000a004,
          }
      responses:
        "200": *report
        "422": { description: "`still_referenced`, `not_purgeable` or `module_off`." }

components:
  schemas:
    RemovalReport:
      type: object
      required: [deleted, redacted, remaining]
      properties:
        deleted: { type: integer, description: How many records were deleted. }
        redacted:
          type: object
          description: The other records in which a name or an address was replaced.
          required: [count, records]
          properties:
            count: { type: integer }
            records: &records
              type: array
              description: Up to 100 of them that you may see.
              items:
                type: object
                required: [kind, id]
                properties:
                  kind: { type: string }
                  id: { $ref: "common.yaml#/components/schemas/Id" }
        remaining:
          type: object
          description: The records that still have one, because it may mean something else there.
          required: [count, records, tables]
          properties:
            count: { type: integer }
            records: *records
            tables:
              type: array
              description: The tables without records that still have one, such as `pawl.trail`.
              items: { type: string }
