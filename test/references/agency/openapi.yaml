openapi: 3.1.0
info: { title: Agency, version: "1" }
tags: [{ name: Agency, description: An API with every kind of reference. }]

x-shared:
  - &id { type: [string, "null"], format: uuid }
  - &text { type: [string, "null"], maxLength: 200 }
  - &newId { $ref: "#/components/schemas/NewId" }
  - &byId [{ name: id, in: path, required: true, schema: { type: string, format: uuid } }]
  - &paging [{ $ref: "#/components/parameters/Limit" }, { $ref: "#/components/parameters/Cursor" }]
  - &record { type: object, properties: { id: { type: string } }, additionalProperties: true }
  - &created {
      "201": { description: Created., content: { application/json: { schema: *record } } },
    }
  - &deleted { "204": { description: Deleted. } }
  - &page
    "200":
      description: A page.
      content:
        application/json:
          schema:
            type: object
            properties:
              { items: { type: array, items: *record }, nextCursor: { type: [string, "null"] } }

paths:
  /projects:
    get: { operationId: listProjects, parameters: *paging, responses: *page }
    post:
      operationId: createProject
      requestBody:
        content:
          application/json:
            schema:
              {
                type: object,
                properties: { id: *newId, title: *text, parentId: { <<: *id, x-ref: projects } },
              }
      responses: *created
  /projects/{id}:
    delete:
      {
        operationId: deleteProject,
        parameters: *byId,
        x-offline: { kind: set },
        responses: *deleted,
      }
  /contacts:
    get: { operationId: listContacts, parameters: *paging, responses: *page }
    post:
      operationId: createContact
      requestBody:
        content:
          application/json:
            schema: { type: object, properties: { id: *newId, fullName: *text, mail: *text } }
      responses: *created
  /contacts/{id}:
    delete: { operationId: deleteContact, parameters: *byId, responses: *deleted }
  /tasks:
    get:
      operationId: listTasks
      parameters: *paging
      x-replica: { of: tasks, window: all, limit: 10000, scope: areaId }
      responses: *page
    post:
      operationId: createTask
      x-offline: { kind: create }
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                id: *newId
                title: *text
                areaId: *id
                projectId: { <<: *id, x-ref: projects }
                contactId: { <<: *id, x-ref: contacts }
                watcherIds: { type: array, items: { type: string, format: uuid, x-ref: contacts } }
                calls:
                  type: array
                  items:
                    { type: object, properties: { doorCode: { type: string, writeOnly: true } } }
                steps: { type: array, items: { type: object } }
      responses: *created
  /invoices:
    post:
      operationId: createInvoice
      requestBody:
        content:
          application/json:
            schema:
              type: object
              properties:
                projectId: { <<: *id, x-ref: projects }
                taskId: { <<: *id, x-ref: tasks }
                contactId: { <<: *id, x-ref: contacts }
      responses: *created
