paths:
  /sites:
    get:
      operationId: listSites
      summary: List the sites in your regions
      tags: [Sites]
      x-list: { filter: [regionId], sort: [name], search: [name] }
      x-replica: { of: sites, window: all, limit: 10000 }
      responses:
        "200":
          description: A page of sites.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Site" } }
                  nextCursor: { $ref: "#/components/schemas/NextCursor" }
    post:
      operationId: createSite
      summary: Create a site in one of your regions
      tags: [Sites]
      security: [{ bearer: ["sites:write"] }]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [regionId, name]
              additionalProperties: false
              properties:
                id: { $ref: "#/components/schemas/NewId" }
                regionId: { type: string, format: uuid, x-ref: regions }
                name: { $ref: "#/components/schemas/Title" }
      responses:
        "201":
          description: The site.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Site" }
  /sites/{siteId}:
    delete:
      operationId: deleteSite
      summary: Delete a site that has no inspections
      tags: [Sites]
      security: [{ bearer: ["sites:write"] }]
      parameters:
        - { name: siteId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
      responses:
        "204": { description: Deleted. }

components:
  schemas:
    Site:
      type: object
      required: [id, regionId, name]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        regionId: { $ref: "#/components/schemas/Id" }
        name: { type: string }
