/users:
  post:
    operationId: createUser
    tags: [Users]
    requestBody:
      required: true
      content:
        application/json:
          schema:
            type: object
            required: [username]
            properties:
              username: { type: string }
    responses:
      201: &user
        description: The customer.
        content:
          application/json:
            schema: { $ref: ../schemas/User.json }
/users/{userId}:
  get:
    operationId: getUser
    tags: [Users]
    parameters:
      - { name: userId, in: path, required: true, schema: { type: string, format: uuid } }
    responses:
      200: *user
