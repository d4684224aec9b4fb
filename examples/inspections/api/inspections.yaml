paths:
  /inspections:
    get:
      operationId: listInspections
      summary: List the inspections in your regions
      tags: [Inspections]
      x-list:
        filter: [siteId, inspectorId, status, dueOn]
        sort: [dueOn, title]
        search: [title]
      x-replica: { of: inspections, window: { field: updatedAt, age: 180d }, limit: 5000 }
      responses:
        "200":
          description: A page of inspections.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Inspection" } }
                  nextCursor: { $ref: "#/components/schemas/NextCursor" }
    post:
      operationId: createInspection
      summary: Start an inspection, as its inspector
      tags: [Inspections]
      security: [{ bearer: ["inspections:write"] }]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [siteId, title, dueOn, questions]
              additionalProperties: false
              properties:
                id: { $ref: "#/components/schemas/NewId" }
                siteId: { type: string, format: uuid, x-ref: sites }
                title: { $ref: "#/components/schemas/Title" }
                dueOn: { type: string, format: date }
                questions:
                  type: array
                  minItems: 1
                  maxItems: 200
                  items: { $ref: "#/components/schemas/NewQuestion" }
      responses:
        "201": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`duplicate_key`: two questions have the same key." }
  /inspections/{inspectionId}:
    get:
      operationId: getInspection
      summary: Read an inspection
      tags: [Inspections]
      parameters:
        - $ref: "#/components/parameters/InspectionId"
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
    patch:
      operationId: updateInspection
      summary: Change an open inspection's title or due date
      description: Two people can change different fields at once. If both change the same one, the second is refused.
      tags: [Inspections]
      security: [{ bearer: ["inspections:write"] }]
      x-offline: { kind: merge }
      parameters:
        - $ref: "#/components/parameters/InspectionId"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [seen]
              additionalProperties: false
              properties:
                title: { $ref: "#/components/schemas/Title" }
                dueOn: { type: string, format: date }
                seen: { $ref: "#/components/schemas/SeenValues" }
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`wrong_status`: the inspection is not open." }
  /inspections/{inspectionId}/answers/{key}:
    put:
      operationId: answerQuestion
      summary: Answer one question
      description: It needs no version, so two people can answer different questions at once.
      tags: [Inspections]
      security: [{ bearer: ["inspections:write"] }]
      x-offline: { kind: set }
      parameters:
        - $ref: "#/components/parameters/InspectionId"
        - { name: key, in: path, required: true, schema: { $ref: "#/components/schemas/Key" } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Answer" }
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`wrong_status`: the inspection is not open." }
  /inspections/{inspectionId}/submit:
    post:
      operationId: submitInspection
      summary: Hand an inspection in for approval
      tags: [Inspections]
      security: [{ bearer: ["inspections:write"] }]
      x-offline: { kind: guarded }
      parameters: &guarded
        - $ref: "#/components/parameters/InspectionId"
        - $ref: "#/components/parameters/IfMatch"
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`unanswered` or `wrong_status`." }
  /inspections/{inspectionId}/approve:
    post:
      operationId: approveInspection
      summary: Approve a submitted inspection
      tags: [Inspections]
      security: [{ bearer: ["inspections:approve"] }]
      parameters: *guarded
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`own_inspection` or `wrong_status`." }
  /inspections/{inspectionId}/reopen:
    post:
      operationId: reopenInspection
      summary: Send a submitted inspection back
      tags: [Inspections]
      security: [{ bearer: ["inspections:approve"] }]
      parameters: *guarded
      responses:
        "200": { $ref: "#/components/responses/Inspection" }
        "422": { description: "`wrong_status`." }

components:
  parameters:
    InspectionId:
      { name: inspectionId, in: path, required: true, schema: { $ref: "#/components/schemas/Id" } }
  responses:
    Inspection:
      description: The inspection.
      content:
        application/json:
          schema: { $ref: "#/components/schemas/Inspection" }
  schemas:
    Key:
      type: string
      description: Names a question within its inspection.
      pattern: "^[a-z0-9-]{1,40}$"
    Answer:
      type: object
      required: [result]
      additionalProperties: false
      properties:
        result: { type: string, enum: [pass, fail] }
        note: { type: string, maxLength: 2000 }
    NewQuestion:
      type: object
      required: [key, text]
      additionalProperties: false
      properties:
        key: { $ref: "#/components/schemas/Key" }
        text: { $ref: "#/components/schemas/Title" }
        followUps:
          type: array
          maxItems: 20
          items: { $ref: "#/components/schemas/NewQuestion" }
    Question:
      type: object
      required: [key, text]
      properties:
        key: { type: string }
        text: { type: string }
        answer: { $ref: "#/components/schemas/Answer" }
        followUps: { type: array, items: { $ref: "#/components/schemas/Question" } }
    Inspection:
      type: object
      required:
        [id, version, siteId, inspectorId, title, dueOn, status, approverId, questions, updatedAt]
      properties:
        id: { $ref: "#/components/schemas/Id" }
        version: { $ref: "#/components/schemas/Version" }
        siteId: { $ref: "#/components/schemas/Id" }
        inspectorId: { $ref: "#/components/schemas/Id" }
        title: { type: string }
        dueOn: { type: string, format: date }
        status: { type: string, enum: [open, submitted, approved] }
        approverId: { type: [string, "null"], format: uuid }
        questions: { type: array, items: { $ref: "#/components/schemas/Question" } }
        updatedAt: { $ref: "#/components/schemas/Instant" }
