tags:
  - name: Sessions
    description: Signing up, in and out.
  - name: Users
    description: A tenant and its users.
  - name: API keys
    description: Long-lived tokens for integrators. A key acts as the user who made it.
  - name: Devices
    description: One installation of an app for one user, with its own token.

paths:
  /signup:
    post:
      operationId: signUp
      summary: Create a tenant and its owner
      description: Only with `PAWL_SIGNUP=open`.
      tags: [Sessions]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [tenantName, email, password]
              additionalProperties: false
              properties:
                tenantName: { $ref: "#/components/schemas/DisplayName" }
                email: { $ref: "#/components/schemas/Email" }
                password: { $ref: "#/components/schemas/NewPassword" }
            example:
              { tenantName: Cycling club, email: founder@example.com, password: choose-a-long-one }
      responses:
        "201": &session
          description: Signed in. The token is shown only here.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Session" }
        "403": { description: "`signup_closed`." }
        "409": { description: "`already_exists`: the email has an account." }
  /sessions:
    post:
      operationId: signIn
      summary: Sign in with a password
      description: The token lasts 14 days. After 10 failures for one account from one address, the answer is 429 for up to 15 minutes.
      tags: [Sessions]
      security: []
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email, password]
              additionalProperties: false
              properties:
                email: { type: string, maxLength: 254 }
                password: { type: string, format: password, maxLength: 1024 }
            example: { email: founder@example.com, password: choose-a-long-one }
      responses:
        "201": *session
        "401": { description: "`invalid_credentials`." }
  /sessions/current:
    delete:
      operationId: signOut
      summary: Sign out
      description: Ends the token that makes the call, of a session or a device.
      tags: [Sessions]
      responses:
        "204": { description: The token no longer works. }
  /me:
    get:
      operationId: getMe
      x-mcp: true
      summary: Read who the token acts as
      tags: [Sessions]
      responses:
        "200":
          description: The caller.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Me" }
  /me/password:
    put:
      operationId: changePassword
      summary: Change your password
      description: Ends your other sessions. Devices and API keys go on working.
      tags: [Sessions]
      x-requires: [sign-in]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [currentPassword, password]
              additionalProperties: false
              properties:
                currentPassword: { type: string, format: password, maxLength: 1024 }
                password: { $ref: "#/components/schemas/NewPassword" }
            example: { currentPassword: choose-a-long-one, password: and-now-a-longer-one }
      responses:
        "204": { description: The password is changed. }
  /me/email:
    put:
      operationId: changeEmail
      summary: Change your email
      description: Ends your other sessions. Devices and API keys go on working.
      tags: [Sessions]
      x-requires: [sign-in]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [currentPassword, email]
              additionalProperties: false
              properties:
                currentPassword: { type: string, format: password, maxLength: 1024 }
                email: { $ref: "#/components/schemas/Email" }
            example: { currentPassword: choose-a-long-one, email: moved@example.com }
      responses:
        "204": { description: The email is changed. }
        "409": { description: "`already_exists`: the email has an account." }

  /tenant:
    get:
      operationId: getTenant
      x-mcp: true
      summary: Read the tenant's settings
      tags: [Users]
      responses:
        "200": &tenant
          description: The tenant.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Tenant" }
    patch:
      operationId: updateTenant
      x-mcp: true
      summary: Change the tenant's settings
      tags: [Users]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { $ref: "#/components/schemas/DisplayName" }
                offlineLimitHours: { $ref: "#/components/schemas/OfflineLimitHours" }
                trailRetentionDays: { $ref: "#/components/schemas/TrailRetentionDays" }
            example: { offlineLimitHours: 72 }
      responses:
        "200": *tenant
  /users:
    get:
      operationId: listUsers
      x-mcp: true
      summary: List the tenant's users
      description: A caller without the permission `pawl:users` sees only their own user.
      tags: [Users]
      x-replica: { of: users, window: all, limit: 10000 }
      x-list: { filter: [role, disabled], sort: [name, email, createdAt], search: [name, email] }
      responses:
        "200":
          description: A page of users, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/User" } }
                  nextCursor: { $ref: "common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createUser
      summary: Add a user
      description: Only an owner may add an owner.
      tags: [Users]
      x-requires: [admin, sign-in]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email, password]
              additionalProperties: false
              properties:
                id: { $ref: "common.yaml#/components/schemas/NewId" }
                email: { $ref: "#/components/schemas/Email" }
                password: { $ref: "#/components/schemas/NewPassword" }
                name: { $ref: "#/components/schemas/DisplayName" }
                role: { $ref: "#/components/schemas/Role", default: member }
            example:
              id: 01900000-0000-7000-8000-00000000a001
              email: member@example.com
              password: choose-a-long-one
      responses:
        "201": &user
          description: The user.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/User" }
  /users/{userId}:
    parameters:
      - {
          name: userId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a001,
        }
    get:
      operationId: getUser
      x-mcp: true
      summary: Read a user
      tags: [Users]
      responses:
        "200": *user
    patch:
      operationId: updateUser
      x-mcp: true
      summary: Rename, promote or disable a user
      description: Disabling a user ends their sessions, API keys and devices for good. Only an owner may make or change an owner.
      tags: [Users]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { oneOf: [{ $ref: "#/components/schemas/DisplayName" }, { type: "null" }] }
                role: { $ref: "#/components/schemas/Role" }
                disabled: { type: boolean }
            example: { role: admin }
      responses:
        "200": *user
  /users/{userId}/email:
    put:
      operationId: setUserEmail
      summary: Change another user's email
      description: Ends their sessions. Only an owner may change an owner.
      tags: [Users]
      x-requires: [admin, sign-in]
      parameters:
        - {
            name: userId,
            in: path,
            required: true,
            schema: { $ref: "common.yaml#/components/schemas/Id" },
            example: 01900000-0000-7000-8000-00000000a001,
          }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [email]
              additionalProperties: false
              properties:
                email: { $ref: "#/components/schemas/Email" }
            example: { email: renamed@example.com }
      responses:
        "204": { description: The email is changed. }
        "409": { description: "`already_exists`: the email has an account." }

  /api-keys:
    get:
      operationId: listApiKeys
      summary: List API keys
      description: Your own; an admin sees all.
      tags: [API keys]
      x-requires: [user]
      x-list: { filter: [userId], sort: [createdAt] }
      responses:
        "200":
          description: A page of keys, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/ApiKey" } }
                  nextCursor: { $ref: "common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createApiKey
      summary: Create an API key
      tags: [API keys]
      x-requires: [sign-in]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                id: { $ref: "common.yaml#/components/schemas/NewId" }
                name: { $ref: "#/components/schemas/DisplayName" }
                readOnly: { type: boolean, default: false }
                permissions:
                  type: array
                  uniqueItems: true
                  maxItems: 1000
                  items: { $ref: "#/components/schemas/PermissionName" }
                  description: Narrows the key to these of your permissions. A narrowed key is never an admin.
                expiresAt: { $ref: "common.yaml#/components/schemas/Instant" }
            example:
              { id: 01900000-0000-7000-8000-00000000a002, name: Nightly export, readOnly: true }
      responses:
        "201":
          description: The key. Its token is shown only here.
          content:
            application/json:
              schema:
                allOf:
                  - $ref: "#/components/schemas/ApiKey"
                  - type: object
                    required: [token]
                    properties:
                      token: { type: string }
  /api-keys/{apiKeyId}/resume:
    parameters:
      - {
          name: apiKeyId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a002,
        }
    post:
      operationId: resumeApiKey
      summary: Resume an API key after a restore
      description: A restore suspends every key, because it also brings back those that were deleted since the backup.
      tags: [API keys]
      x-requires: [admin, sign-in]
      responses:
        "200":
          description: The key, which works again.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ApiKey" }
  /api-keys/{apiKeyId}:
    parameters:
      - {
          name: apiKeyId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a002,
        }
    get:
      operationId: getApiKey
      summary: Read an API key
      tags: [API keys]
      x-requires: [user]
      responses:
        "200":
          description: The key, without its token.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/ApiKey" }
    delete:
      operationId: deleteApiKey
      summary: Delete an API key
      tags: [API keys]
      x-requires: [user]
      responses:
        "204": { description: The key no longer works. }

  /devices:
    get:
      operationId: listDevices
      x-mcp: true
      summary: List devices
      description: Your own; an admin sees all.
      tags: [Devices]
      x-requires: [user]
      x-list:
        filter: [userId, revokedAt, lastSyncAt]
        sort: [name, lastSyncAt, createdAt]
        search: [name]
      responses:
        "200":
          description: A page of devices, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Device" } }
                  nextCursor: { $ref: "common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createDevice
      summary: Enrol a device that acts for you
      tags: [Devices]
      x-requires: [sign-in]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                id: { $ref: "common.yaml#/components/schemas/NewId" }
                name: { $ref: "#/components/schemas/DisplayName" }
                scope: { $ref: "#/components/schemas/Scope" }
            example: { id: 01900000-0000-7000-8000-00000000a003, name: Kitchen tablet }
      responses:
        "201": &enrolled
          description: The device, with a token that lasts 90 days and the key of its vault.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/EnrolledDevice" }
  /devices/{deviceId}:
    parameters: &deviceId
      - {
          name: deviceId,
          in: path,
          required: true,
          schema: { $ref: "common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000a003,
        }
    get:
      operationId: getDevice
      x-mcp: true
      summary: Read a device
      description: A device's token reads only its own device.
      tags: [Devices]
      responses:
        "200": &device
          description: The device.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Device" }
    patch:
      operationId: updateDevice
      summary: Rename a device or change its scope
      description: Widening or moving a scope needs an admin. The device's replicas then fill anew.
      tags: [Devices]
      x-requires: [user]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { $ref: "#/components/schemas/DisplayName" }
                scope:
                  type: [object, "null"]
                  maxProperties: 8
                  additionalProperties: { type: [string, "null"], format: uuid }
            example: { name: Hall tablet }
      responses:
        "200": *device
  /devices/{deviceId}/resume:
    parameters: *deviceId
    post:
      operationId: resumeDevice
      summary: Take up your device again
      description: After a sign-out, the offline limit or an expired token. The device keeps its sequence numbers and its vault key, and its older tokens expire.
      tags: [Devices]
      x-requires: [sign-in]
      responses:
        "200": *enrolled
  /devices/{deviceId}/revoke:
    parameters: *deviceId
    post:
      operationId: revokeDevice
      x-mcp: true
      summary: Revoke a device
      description: It holds on every server at once and cannot be undone. The device wipes itself at its next contact, unsent work included.
      tags: [Devices]
      x-requires: [user]
      responses:
        "200": *device

components:
  schemas:
    DisplayName: { type: string, minLength: 1, maxLength: 200 }
    Email: { type: string, format: email, maxLength: 254 }
    NewPassword: { type: string, format: password, minLength: 8, maxLength: 1024 }
    # `pawl generate` writes the enums of these two from the team's contract.
    Role: { type: string, x-enum-of: roles }
    PermissionName: { type: string, x-enum-of: permissions }
    OfflineLimitHours:
      type: integer
      minimum: 1
      maximum: 8760
      description: A device that has not synced for this long locks itself.
    TrailRetentionDays:
      type: [integer, "null"]
      minimum: 1
      maximum: 36500
      description: Older trail entries are deleted. Null keeps them for ever. Only an owner may change it.
    Scope:
      type: [object, "null"]
      description: 'Narrows a device to some records, such as `{ "legalEntityId": "…" }`.'
      maxProperties: 8
      additionalProperties: { $ref: "common.yaml#/components/schemas/Id" }
    Tenant:
      type: object
      required: [id, name, offlineLimitHours]
      properties:
        id: { $ref: "common.yaml#/components/schemas/Id" }
        name: { type: string }
        offlineLimitHours: { $ref: "#/components/schemas/OfflineLimitHours" }
        trailRetentionDays: { $ref: "#/components/schemas/TrailRetentionDays" }
    User:
      type: object
      required: [id, email, name, role, disabled, createdAt]
      properties:
        id: { $ref: "common.yaml#/components/schemas/Id" }
        email: { type: [string, "null"] }
        name: { type: [string, "null"] }
        role: { $ref: "#/components/schemas/Role" }
        disabled: { type: boolean }
        erasedAt: { type: [string, "null"], format: date-time }
        createdAt: { $ref: "common.yaml#/components/schemas/Instant" }
    Session:
      type: object
      required: [token, expiresAt, tenantId, user]
      properties:
        token: { type: string }
        expiresAt: { $ref: "common.yaml#/components/schemas/Instant" }
        tenantId: { $ref: "common.yaml#/components/schemas/Id" }
        user: { $ref: "#/components/schemas/User" }
    Me:
      type: object
      required: [user, tenant, via, deviceId, scope, permissions]
      properties:
        user: { $ref: "#/components/schemas/User" }
        tenant: { $ref: "#/components/schemas/Tenant" }
        via: { type: string, description: "`session`, `api_key` or `device`." }
        deviceId: { type: [string, "null"], format: uuid }
        scope: { $ref: "#/components/schemas/Scope" }
        permissions:
          type: array
          items: { $ref: "#/components/schemas/PermissionName" }
          description: Those of the user's role, less what this API key or this device's scope leaves out.
    ApiKey:
      type: object
      required: [id, userId, name, readOnly, permissions, createdAt, expiresAt, suspendedAt]
      properties:
        id: { $ref: "common.yaml#/components/schemas/Id" }
        userId: { $ref: "common.yaml#/components/schemas/Id" }
        name: { type: string }
        readOnly: { type: boolean }
        permissions:
          type: [array, "null"]
          items: { type: string }
          description: What the key is narrowed to. With null it has all its user's rights.
        createdAt: { $ref: "common.yaml#/components/schemas/Instant" }
        expiresAt: { type: [string, "null"], format: date-time }
        suspendedAt:
          type: [string, "null"]
          format: date-time
          description: When a restore suspended the key. It does not work until an admin resumes it.
    Device:
      type: object
      required:
        [
          id,
          userId,
          name,
          scope,
          createdAt,
          revokedAt,
          disabledAt,
          lastAcknowledgedSeq,
          lastSyncAt,
          lastBacklog,
        ]
      properties:
        id: { $ref: "common.yaml#/components/schemas/Id" }
        userId: { $ref: "common.yaml#/components/schemas/Id" }
        name: { type: string }
        scope: { $ref: "#/components/schemas/Scope" }
        createdAt: { $ref: "common.yaml#/components/schemas/Instant" }
        revokedAt: { type: [string, "null"], format: date-time }
        disabledAt:
          type: [string, "null"]
          format: date-time
          description: When its user was disabled. From then on it can only hand in its queue.
        lastAcknowledgedSeq:
          { type: integer, description: The number of its last settled mutation. }
        lastSyncAt: { type: [string, "null"], format: date-time }
        lastBacklog:
          { type: [integer, "null"], description: How many unsettled mutations it last reported. }
    EnrolledDevice:
      allOf:
        - $ref: "#/components/schemas/Device"
        - type: object
          required: [token, vaultKey]
          properties:
            token: { type: string }
            vaultKey: { type: string, description: An AES-256 key in base64. }
