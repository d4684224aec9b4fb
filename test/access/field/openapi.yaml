# An API whose visibility goes four relations deep: photo, inspection, site, region, member.
x-parts:
  paging: &paging
    - $ref: "#/components/parameters/Limit"
    - $ref: "#/components/parameters/Cursor"
  page: &page
    "200":
      description: A page
      content:
        application/json:
          schema:
            type: object
            properties:
              items: { type: array, items: { $ref: "#/components/schemas/Row" } }
              nextCursor: { $ref: "#/components/schemas/NextCursor" }
  inspectionId: &inspectionId
    - { name: inspectionId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }

paths:
  /regions:
    get:
      operationId: listRegions
      x-replica: { of: regions, window: all, limit: 100000 }
      parameters: *paging
      responses: *page
  /members:
    get:
      operationId: listMembers
      x-replica: { of: members, window: all, limit: 100000 }
      parameters: *paging
      responses: *page
  /sites:
    get:
      operationId: listSites
      x-replica: { of: sites, window: all, limit: 100000, scope: companyId }
      parameters: *paging
      responses: *page
  /inspections:
    get:
      operationId: listInspections
      x-replica: { of: inspections, window: all, limit: 100000 }
      parameters: *paging
      responses: *page
  /photos:
    get:
      operationId: listPhotos
      x-replica: { of: photos, window: all, limit: 100000 }
      parameters: *paging
      responses: *page
  /reports:
    get:
      operationId: listReports
      x-replica: { of: reports, window: { field: dueAt, age: 30d }, limit: 4 }
      parameters: *paging
      responses: *page
  /inspections/{inspectionId}/place:
    put:
      operationId: placeInspection
      parameters: *inspectionId
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                siteId: { $ref: "#/components/schemas/Id", x-ref: sites }
                title: { type: string }
      responses: { "204": { description: Done } }
  /inspections/{inspectionId}/events:
    get:
      operationId: followInspection
      parameters: *inspectionId
      responses:
        "200":
          description: Events
          content: { text/event-stream: { schema: { type: string } } }
  /inspections/{inspectionId}/peers:
    get:
      operationId: countPeers
      parameters: *inspectionId
      responses:
        "200":
          description: How many inspections there are
          content: { application/json: { schema: { type: integer } } }

components:
  schemas:
    Row:
      type: object
      properties:
        id: { $ref: "#/components/schemas/Id" }
        title: { type: string }
        dueAt: { type: string }
