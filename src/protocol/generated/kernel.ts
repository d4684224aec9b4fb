// Written by `pawl generate` from the OpenAPI files. Do not edit.
export interface paths {
    "/health": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Check that the server is ready */
        get: operations["getHealth"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/health/live": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Check that the process is alive
         * @description It asks no database, so an outage of the database restarts no server.
         */
        get: operations["getLiveness"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sample-data": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Store the records that the examples name
         * @description A sample record that exists, or was deleted, is left as it is.
         */
        post: operations["createSampleData"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/signup": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a tenant and its owner
         * @description Only with `PAWL_SIGNUP=open`.
         */
        post: operations["signUp"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Sign in with a password
         * @description The token lasts 14 days. After 10 failures for one account from one address, the answer is 429 for up to 15 minutes.
         */
        post: operations["signIn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sessions/current": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Sign out
         * @description Ends the token that makes the call, of a session or a device.
         */
        delete: operations["signOut"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read who the token acts as */
        get: operations["getMe"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/password": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your password
         * @description Ends your other sessions. Devices and API keys go on working.
         */
        put: operations["changePassword"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/me/email": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change your email
         * @description Ends your other sessions. Devices and API keys go on working.
         */
        put: operations["changeEmail"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tenant": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** Read the tenant's settings */
        get: operations["getTenant"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /** Change the tenant's settings */
        patch: operations["updateTenant"];
        trace?: never;
    };
    "/users": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the tenant's users
         * @description A caller without the permission `pawl:users` sees only their own user.
         */
        get: operations["listUsers"];
        put?: never;
        /**
         * Add a user
         * @description Only an owner may add an owner.
         */
        post: operations["createUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /** Read a user */
        get: operations["getUser"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Rename, promote or disable a user
         * @description Disabling a user ends their sessions, API keys and devices for good. Only an owner may make or change an owner.
         */
        patch: operations["updateUser"];
        trace?: never;
    };
    "/users/{userId}/email": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        /**
         * Change another user's email
         * @description Ends their sessions. Only an owner may change an owner.
         */
        put: operations["setUserEmail"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List API keys
         * @description Your own; an admin sees all.
         */
        get: operations["listApiKeys"];
        put?: never;
        /** Create an API key */
        post: operations["createApiKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys/{apiKeyId}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a002 */
                apiKeyId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resume an API key after a restore
         * @description A restore suspends every key, because it also brings back those that were deleted since the backup.
         */
        post: operations["resumeApiKey"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/api-keys/{apiKeyId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a002 */
                apiKeyId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /** Read an API key */
        get: operations["getApiKey"];
        put?: never;
        post?: never;
        /** Delete an API key */
        delete: operations["deleteApiKey"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/devices": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List devices
         * @description Your own; an admin sees all.
         */
        get: operations["listDevices"];
        put?: never;
        /** Enrol a device that acts for you */
        post: operations["createDevice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/devices/{deviceId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a device
         * @description A device's token reads only its own device.
         */
        get: operations["getDevice"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Rename a device or change its scope
         * @description Widening or moving a scope needs an admin. The device's replicas then fill anew.
         */
        patch: operations["updateDevice"];
        trace?: never;
    };
    "/devices/{deviceId}/resume": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take up your device again
         * @description After a sign-out, the offline limit or an expired token. The device keeps its sequence numbers and its vault key, and its older tokens expire.
         */
        post: operations["resumeDevice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/devices/{deviceId}/revoke": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Revoke a device
         * @description It holds on every server at once and cannot be undone. The device wipes itself at its next contact, unsent work included.
         */
        post: operations["revokeDevice"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sync/push": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Apply a device's queued mutations, once each and in order
         * @description Runs any operation that has `x-offline`. A repeat gets the first outcome. With `refresh`, it also brings the changes of any number of replicas. With no mutations, it reports the backlog and fetches the time.
         */
        post: operations["push"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sync/parcels": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Hand in the unsent writes of a disabled user's locked device
         * @description A locked device has no token. The seal proves whose writes these are. Each becomes a review item, and none is applied.
         */
        post: operations["handInParcel"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sync/replicas/{name}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read a replica's changes since a cursor
         * @description Without a cursor it is the first fill. Follow `cursor` while `hasMore` is true, and keep the last one for the next refresh.
         */
        get: operations["readReplica"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sync/ids": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Get ids for new records
         * @description Gives UUIDv7s to a caller that cannot make them itself. Nothing is stored, so unused ids cost nothing.
         */
        get: operations["newIds"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sync/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Follow refresh signals and version events
         * @description One stream serves a whole client, and carries no record data. It opens with a `refresh` of every replica. Swagger UI cannot show a stream; use `curl -N`.
         */
        get: operations["streamEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trail/{kind}/{recordId}": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List a record's mutations
         * @description For anyone who may read the record.
         */
        get: operations["getTrail"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/audit": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the tenant's mutations
         * @description It leaves out what others did to private records that the admin may not read.
         */
        get: operations["listAudit"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /** List review items */
        get: operations["listReviewItems"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-items/{reviewItemId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a004 */
                reviewItemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /** Read a review item */
        get: operations["getReviewItem"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/review-items/{reviewItemId}/resolve": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a004 */
                reviewItemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Resolve a review item
         * @description The first resolution stands.
         */
        post: operations["resolveReviewItem"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{userId}/export": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Export all that is stored by or about a user
         * @description It includes the user's private records, so the trail notes who asked. Only an owner may export an owner.
         */
        post: operations["exportUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/users/{userId}/erase": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Erase a disabled user
         * @description It cannot be undone. Their name and email go from everything, the trail included, and their own records are deleted.
         */
        post: operations["eraseUser"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/records/{kind}/{recordId}/purge": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Delete a record with its trail
         * @description It cannot be undone. It also works for a record that is deleted already.
         */
        post: operations["purgeRecord"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
}
export type webhooks = Record<string, never>;
export interface components {
    schemas: {
        /** Format: uuid */
        Id: string;
        /** @description A UUIDv7 of your own, which makes a repeat safe. Without one, the server mints it. */
        NewId: string | null;
        /** Format: date-time */
        Instant: string;
        /**
         * Format: int64
         * @description Send it in `If-Match`, in double quotes.
         */
        Version: number;
        /** @description The `cursor` for the next page; null on the last. */
        NextCursor: string | null;
        /** @description An RFC 9457 problem. Branch on `code`. */
        Problem: {
            type: string;
            title: string;
            status: number;
            code: string;
            detail: string;
            /** @description Each bad field, up to 100. */
            errors?: {
                /** @description A JSON pointer into the body, or `/name` for a query parameter or a header. */
                pointer: string;
                detail: string;
            }[];
            /** @description For `field_conflict`, each field that both have changed, up to 100. */
            conflicts?: {
                pointer: string;
                /** @description The value that this write would have stored. */
                yours: unknown;
                /** @description The value that is stored. */
                theirs: unknown;
            }[];
            currentVersion?: components["schemas"]["Version"];
            lastAcknowledgedSeq?: number;
            retryAfterSeconds?: number;
            /** @description The device's user is disabled, and the server still takes its unsent writes for review. */
            handIn?: boolean;
        };
        DisplayName: string;
        /** Format: email */
        Email: string;
        /** Format: password */
        NewPassword: string;
        Role: import('../roles.js').Role;
        PermissionName: import('../roles.js').Permission;
        /** @description A device that has not synced for this long locks itself. */
        OfflineLimitHours: number;
        /** @description Older trail entries are deleted. Null keeps them for ever. Only an owner may change it. */
        TrailRetentionDays: number | null;
        /** @description Narrows a device to some records, such as `{ "legalEntityId": "…" }`. */
        Scope: {
            [key: string]: components["schemas"]["Id"];
        } | null;
        Tenant: {
            id: components["schemas"]["Id"];
            name: string;
            offlineLimitHours: components["schemas"]["OfflineLimitHours"];
            trailRetentionDays?: components["schemas"]["TrailRetentionDays"];
        };
        User: {
            id: components["schemas"]["Id"];
            email: string | null;
            name: string | null;
            role: components["schemas"]["Role"];
            disabled: boolean;
            /** Format: date-time */
            erasedAt?: string | null;
            createdAt: components["schemas"]["Instant"];
        };
        Session: {
            token: string;
            expiresAt: components["schemas"]["Instant"];
            tenantId: components["schemas"]["Id"];
            user: components["schemas"]["User"];
        };
        Me: {
            user: components["schemas"]["User"];
            tenant: components["schemas"]["Tenant"];
            /** @description `session`, `api_key` or `device`. */
            via: string;
            /** Format: uuid */
            deviceId: string | null;
            scope: components["schemas"]["Scope"];
            /** @description Those of the user's role, less what this API key or this device's scope leaves out. */
            permissions: components["schemas"]["PermissionName"][];
        };
        ApiKey: {
            id: components["schemas"]["Id"];
            userId: components["schemas"]["Id"];
            name: string;
            readOnly: boolean;
            /** @description What the key is narrowed to. With null it has all its user's rights. */
            permissions: string[] | null;
            createdAt: components["schemas"]["Instant"];
            /** Format: date-time */
            expiresAt: string | null;
            /**
             * Format: date-time
             * @description When a restore suspended the key. It does not work until an admin resumes it.
             */
            suspendedAt: string | null;
        };
        Device: {
            id: components["schemas"]["Id"];
            userId: components["schemas"]["Id"];
            name: string;
            scope: components["schemas"]["Scope"];
            createdAt: components["schemas"]["Instant"];
            /** Format: date-time */
            revokedAt: string | null;
            /**
             * Format: date-time
             * @description When its user was disabled. From then on it can only hand in its queue.
             */
            disabledAt: string | null;
            /** @description The number of its last settled mutation. */
            lastAcknowledgedSeq: number;
            /** Format: date-time */
            lastSyncAt: string | null;
            /** @description How many unsettled mutations it last reported. */
            lastBacklog: number | null;
        };
        EnrolledDevice: components["schemas"]["Device"] & {
            token: string;
            /** @description An AES-256 key in base64. */
            vaultKey: string;
        };
        Event: {
            /**
             * @description `current` opens a record's stream, `changed` moved its version, `refreshed` changed its body alone, and `gone` means deleted or unshared. `refresh` names replicas to read.
             * @enum {string}
             */
            type: "current" | "changed" | "refreshed" | "gone" | "refresh";
            version: components["schemas"]["Version"];
            /** @description The `X-Correlation-Id` of the request, or the id of the pushed mutation, that caused it. */
            correlationId: string;
            data: {
                kind?: string;
                id?: components["schemas"]["Id"];
                operation?: string;
                replicas?: string[];
            };
        };
        PushRequest: {
            mutations: components["schemas"]["PushMutation"][];
            /** @description How many unsettled mutations the device holds, these included. */
            backlog?: number;
            /** @description Ids of settled mutations. The answer's `missingIds` says which of them the server has lost. */
            checkIds?: components["schemas"]["Id"][];
            /** @description Asks for the next page of these replicas, as they are after the mutations. */
            refresh?: {
                /** @description Each replica's cursor, by its name. It is empty for the first fill. */
                cursors: {
                    [key: string]: string;
                };
                /** @description The most rows and removals on all the pages together. */
                limit: number;
            };
            /** @description The answer repeats it, so that a client can tell it from one that a cache has kept. */
            nonce?: string;
        };
        /** @description A fault in any field but `seq` and `id` refuses this mutation alone. */
        PushMutation: {
            seq: number;
            id: components["schemas"]["Id"];
            operationId: string;
            /** @description The `x-offline.version` that the app was built with. The default is the current one. */
            operationVersion?: number;
            /** @description The path parameters. */
            params?: {
                [key: string]: unknown;
            };
            /** @description The request body. */
            body?: unknown;
            /** @description For a guarded operation, the version that the user saw. */
            version?: number;
            /** @description In place of `version`, this device's earlier create or guarded edit of the record. */
            after?: components["schemas"]["Id"];
            /** @description Earlier mutations whose refusal blocks this one. */
            dependsOn?: components["schemas"]["Id"][];
            /** @description By the device's own clock. It is used only without `clock`, and never for caps. */
            queuedAt?: components["schemas"]["Instant"];
            /** @description The `clock` of the last answer before it was queued. */
            clock?: string;
            /** @description The time from that answer until it was queued. */
            elapsedMs?: number;
            /** @description The device allowed this capped action without a verdict. */
            offline?: boolean;
            /** @description It stands in for a mutation that is too large to send, and is refused as `body_too_large`. Its `body` holds at most the new id. */
            tooLarge?: boolean;
            /** @description The mutation was settled before, and is sent again because the server has lost it. */
            resent?: {
                /** @description The `serverTime` of the answer that settled it. */
                settledAt: components["schemas"]["Instant"];
                /** @description The code of its refusal. It is then refused as `refused_before`, and never applied. */
                refusedAs?: string;
                /** @description It was applied before a loss. So if it is a capped action, its app was told that it went through. */
                wasApplied?: boolean;
            };
        };
        PushResult: {
            seq: number;
            id: components["schemas"]["Id"];
            /** @enum {string} */
            outcome: "applied" | "refused";
            recordId?: components["schemas"]["Id"];
            version?: components["schemas"]["Version"];
            problem?: components["schemas"]["Problem"];
        };
        PushResponse: {
            lastAcknowledgedSeq: number;
            results: components["schemas"]["PushResult"][];
            /** @description Those of the request's `checkIds` that have no outcome, in the same order. */
            missingIds?: components["schemas"]["Id"][];
            /** @description Why the mutation after the last result is not settled yet. */
            stalled?: components["schemas"]["Problem"];
            serverTime: components["schemas"]["Instant"];
            /** @description `serverTime`, signed for this device. */
            clock: string;
            offlineLimitHours: components["schemas"]["OfflineLimitHours"];
            nonce?: string;
            /** @description Why some or all of the pages are missing. */
            refreshProblem?: components["schemas"]["Problem"];
            /** @description A page for each replica of `refresh`, or null for one that the device may not read. It is left out if the push stalled. */
            replicas?: {
                [key: string]: components["schemas"]["ReplicaPage"] | null;
            };
        };
        ReplicaPage: {
            /** @description Records as REST serves them. */
            rows: ({
                id: components["schemas"]["Id"];
            } & {
                [key: string]: unknown;
            })[];
            /** @description For each of `rows`, its place in the order of creation. A list orders ties by it. */
            ordinals?: number[];
            /** @description The list's order without a `sort`. */
            newestFirst?: boolean;
            /** @description A hash of the rows' schema. When it changes, the next page has `reset`. */
            shape?: string;
            /** @description The replica's `x-replica.version`, if it has one. */
            rowVersion?: number;
            removed: components["schemas"]["Id"][];
            cursor: string;
            hasMore: boolean;
            /** @description The cursor no longer holds. Drop the replica; this page starts a new fill. */
            reset: boolean;
            /** @description The window has more rows than the limit, so the replica holds the newest. */
            truncated: boolean;
            /** @description The replica is this fresh once `hasMore` is false. */
            asOf: components["schemas"]["Instant"];
        };
        TrailEntry: {
            kind: string;
            recordId: components["schemas"]["Id"];
            /** @enum {string} */
            action: "created" | "updated" | "deleted";
            operation: string;
            /**
             * Format: uuid
             * @description Null for a job.
             */
            userId: string | null;
            /** Format: uuid */
            deviceId: string | null;
            correlationId: string;
            at: components["schemas"]["Instant"];
            /** @description Before `at` for a mutation that was queued. */
            madeAt: components["schemas"]["Instant"];
            /** Format: int64 */
            version: number | null;
            changes: {
                /** @description Such as `title`, or `stages/<id>/label` for a child. */
                field: string;
                from: unknown;
                to: unknown;
            }[];
        };
        ReviewItem: {
            id: components["schemas"]["Id"];
            /** @description A stable name, such as `offline_action_refused`. */
            type: string;
            detail: string;
            operation: string;
            /** Format: uuid */
            recordId: string | null;
            /** Format: uuid */
            deviceId: string | null;
            data: {
                [key: string]: unknown;
            };
            createdAt: components["schemas"]["Instant"];
            /** Format: date-time */
            resolvedAt: string | null;
            /** Format: uuid */
            resolvedBy: string | null;
            resolution: string | null;
        };
        RemovalReport: {
            /** @description How many records were deleted. */
            deleted: number;
            /** @description The other records in which a name or an address was replaced. */
            redacted: {
                count: number;
                /** @description Up to 100 of them that you may see. */
                records: {
                    kind: string;
                    id: components["schemas"]["Id"];
                }[];
            };
            /** @description The records that still have one, because it may mean something else there. */
            remaining: {
                count: number;
                /** @description Up to 100 of them that you may see. */
                records: {
                    kind: string;
                    id: components["schemas"]["Id"];
                }[];
                /** @description The tables without records that still have one, such as `pawl.trail`. */
                tables: string[];
            };
        };
    };
    responses: {
        /** @description `bad_request`, `malformed_json`, `invalid_if_match`, or `unversioned_target` for an `If-Match` with no version to compare. */
        BadRequest: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `unauthenticated`, `token_expired`, `device_revoked` or `user_disabled`. */
        Unauthorized: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `forbidden`, or `out_of_scope` for a device. Nothing was changed. */
        Forbidden: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `not_found`: the record does not exist, or you may not see it. */
        NotFound: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `lock_timeout`: another write held the record for 3 s. Nothing was changed; try again. */
        Busy: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `already_exists` for a taken id, `field_conflict` for a field that someone else has changed, or `lock_timeout` for a busy record. Nothing was changed. */
        Conflict: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `version_mismatch`: the record is now at `currentVersion`. Read it again and redo the change. Or `precondition_failed`, for `If-None-Match`. */
        PreconditionFailed: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `body_too_large`: over 1 MiB, or over the `x-body-limit` of the operation, or nested more than 64 deep. */
        TooLarge: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `unsupported_media_type`. */
        UnsupportedMediaType: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `validation_failed`, `invalid_id`, `id_taken`, `unknown_reference`, or the code of a domain rule. `errors` lists the fields. */
        Unprocessable: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `precondition_required`: `If-Match` is missing. */
        PreconditionRequired: {
            headers: {
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `rate_limited`. */
        TooManyRequests: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
        /** @description `service_unavailable`: the database or another service is out of reach, or the server is overloaded. */
        Unavailable: {
            headers: {
                "Retry-After": components["headers"]["Retry-After"];
                [name: string]: unknown;
            };
            content: {
                "application/problem+json": components["schemas"]["Problem"];
            };
        };
    };
    parameters: {
        /**
         * @description The version that you last read, in double quotes. `*` skips the comparison.
         * @example "1"
         */
        IfMatch: string;
        /** @description The most items on a page. */
        Limit: number;
        /** @description The `nextCursor` of the page before, which had the same `sort`. */
        Cursor: string;
    };
    requestBodies: never;
    headers: {
        /** @description The record's version as a strong tag, such as `"7"`. */
        ETag: string;
        /** @description The path that reads the record. */
        Location: string;
        /** @description Seconds to wait. */
        "Retry-After": number;
    };
    pathItems: never;
}
export type $defs = Record<string, never>;
export interface operations {
    getHealth: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The server can reach its database, and is not shutting down. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getLiveness: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The process answers. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        /** @enum {string} */
                        status: "ok";
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createSampleData: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The sample records are stored. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    signUp: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "tenantName": "Cycling club",
                 *       "email": "founder@example.com",
                 *       "password": "choose-a-long-one"
                 *     }
                 */
                "application/json": {
                    tenantName: components["schemas"]["DisplayName"];
                    email: components["schemas"]["Email"];
                    password: components["schemas"]["NewPassword"];
                };
            };
        };
        responses: {
            /** @description Signed in. The token is shown only here. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            400: components["responses"]["BadRequest"];
            /** @description `signup_closed`. */
            403: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            /** @description `already_exists`: the email has an account. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    signIn: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "email": "founder@example.com",
                 *       "password": "choose-a-long-one"
                 *     }
                 */
                "application/json": {
                    email: string;
                    /** Format: password */
                    password: string;
                };
            };
        };
        responses: {
            /** @description Signed in. The token is shown only here. */
            201: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Session"];
                };
            };
            400: components["responses"]["BadRequest"];
            /** @description `invalid_credentials`. */
            401: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    signOut: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The token no longer works. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getMe: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The caller. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Me"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    changePassword: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "currentPassword": "choose-a-long-one",
                 *       "password": "and-now-a-longer-one"
                 *     }
                 */
                "application/json": {
                    /** Format: password */
                    currentPassword: string;
                    password: components["schemas"]["NewPassword"];
                };
            };
        };
        responses: {
            /** @description The password is changed. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    changeEmail: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "currentPassword": "choose-a-long-one",
                 *       "email": "moved@example.com"
                 *     }
                 */
                "application/json": {
                    /** Format: password */
                    currentPassword: string;
                    email: components["schemas"]["Email"];
                };
            };
        };
        responses: {
            /** @description The email is changed. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            /** @description `already_exists`: the email has an account. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getTenant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tenant. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    updateTenant: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "offlineLimitHours": 72
                 *     }
                 */
                "application/json": {
                    name?: components["schemas"]["DisplayName"];
                    offlineLimitHours?: components["schemas"]["OfflineLimitHours"];
                    trailRetentionDays?: components["schemas"]["TrailRetentionDays"];
                };
                /**
                 * @example {
                 *       "offlineLimitHours": 72
                 *     }
                 */
                "application/merge-patch+json": {
                    name?: components["schemas"]["DisplayName"];
                    offlineLimitHours?: components["schemas"]["OfflineLimitHours"];
                    trailRetentionDays?: components["schemas"]["TrailRetentionDays"];
                };
            };
        };
        responses: {
            /** @description The tenant. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Tenant"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listUsers: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name` or `email`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `email`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "email" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `role` is one of these. */
                role?: string | Array<string>;
                /** @description Only rows whose `role` is above this. */
                "role.gt"?: string;
                /** @description Only rows whose `role` is at least this. */
                "role.gte"?: string;
                /** @description Only rows whose `role` is below this. */
                "role.lt"?: string;
                /** @description Only rows whose `role` is at most this. */
                "role.lte"?: string;
                /** @description Only rows whose `disabled` is one of these. */
                disabled?: boolean | Array<boolean>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of users, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["User"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createUser: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "01900000-0000-7000-8000-00000000a001",
                 *       "email": "member@example.com",
                 *       "password": "choose-a-long-one"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    email: components["schemas"]["Email"];
                    password: components["schemas"]["NewPassword"];
                    name?: components["schemas"]["DisplayName"];
                    /** @default member */
                    role?: components["schemas"]["Role"];
                };
            };
        };
        responses: {
            /** @description The user. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    updateUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "role": "admin"
                 *     }
                 */
                "application/json": {
                    name?: components["schemas"]["DisplayName"] | null;
                    role?: components["schemas"]["Role"];
                    disabled?: boolean;
                };
                /**
                 * @example {
                 *       "role": "admin"
                 *     }
                 */
                "application/merge-patch+json": {
                    name?: components["schemas"]["DisplayName"] | null;
                    role?: components["schemas"]["Role"];
                    disabled?: boolean;
                };
            };
        };
        responses: {
            /** @description The user. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["User"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    setUserEmail: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "email": "renamed@example.com"
                 *     }
                 */
                "application/json": {
                    email: components["schemas"]["Email"];
                };
            };
        };
        responses: {
            /** @description The email is changed. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            /** @description `already_exists`: the email has an account. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listApiKeys: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `userId` is one of these. */
                userId?: string | Array<string>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of keys, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ApiKey"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "01900000-0000-7000-8000-00000000a002",
                 *       "name": "Nightly export",
                 *       "readOnly": true
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    name: components["schemas"]["DisplayName"];
                    /** @default false */
                    readOnly?: boolean;
                    /** @description Narrows the key to these of your permissions. A narrowed key is never an admin. */
                    permissions?: components["schemas"]["PermissionName"][];
                    expiresAt?: components["schemas"]["Instant"];
                };
            };
        };
        responses: {
            /** @description The key. Its token is shown only here. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApiKey"] & {
                        token: string;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    resumeApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a002 */
                apiKeyId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key, which works again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApiKey"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a002 */
                apiKeyId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key, without its token. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ApiKey"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteApiKey: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a002 */
                apiKeyId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The key no longer works. */
            204: {
                headers: {
                    [name: string]: unknown;
                };
                content?: never;
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listDevices: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `lastSyncAt`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "lastSyncAt" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `userId` is one of these. */
                userId?: string | Array<string>;
                /** @description Only rows whose `revokedAt` is one of these. */
                revokedAt?: string | Array<string>;
                /** @description Only rows whose `revokedAt` is after this. */
                "revokedAt.gt"?: string;
                /** @description Only rows whose `revokedAt` is at or after this. */
                "revokedAt.gte"?: string;
                /** @description Only rows whose `revokedAt` is before this. */
                "revokedAt.lt"?: string;
                /** @description Only rows whose `revokedAt` is at or before this. */
                "revokedAt.lte"?: string;
                /** @description Only rows whose `revokedAt` is null, or with false, is not. */
                "revokedAt.null"?: boolean;
                /** @description Only rows whose `lastSyncAt` is one of these. */
                lastSyncAt?: string | Array<string>;
                /** @description Only rows whose `lastSyncAt` is after this. */
                "lastSyncAt.gt"?: string;
                /** @description Only rows whose `lastSyncAt` is at or after this. */
                "lastSyncAt.gte"?: string;
                /** @description Only rows whose `lastSyncAt` is before this. */
                "lastSyncAt.lt"?: string;
                /** @description Only rows whose `lastSyncAt` is at or before this. */
                "lastSyncAt.lte"?: string;
                /** @description Only rows whose `lastSyncAt` is null, or with false, is not. */
                "lastSyncAt.null"?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of devices, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Device"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createDevice: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "id": "01900000-0000-7000-8000-00000000a003",
                 *       "name": "Kitchen tablet"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    name: components["schemas"]["DisplayName"];
                    scope?: components["schemas"]["Scope"];
                };
            };
        };
        responses: {
            /** @description The device, with a token that lasts 90 days and the key of its vault. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EnrolledDevice"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getDevice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The device. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Device"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    updateDevice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Hall tablet"
                 *     }
                 */
                "application/json": {
                    name?: components["schemas"]["DisplayName"];
                    scope?: {
                        [key: string]: string | null;
                    } | null;
                };
                /**
                 * @example {
                 *       "name": "Hall tablet"
                 *     }
                 */
                "application/merge-patch+json": {
                    name?: components["schemas"]["DisplayName"];
                    scope?: {
                        [key: string]: string | null;
                    } | null;
                };
            };
        };
        responses: {
            /** @description The device. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Device"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    resumeDevice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The device, with a token that lasts 90 days and the key of its vault. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["EnrolledDevice"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    revokeDevice: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a003 */
                deviceId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The device. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Device"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    push: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "mutations": [],
                 *       "backlog": 0
                 *     }
                 */
                "application/json": components["schemas"]["PushRequest"];
            };
        };
        responses: {
            /** @description A result for each settled mutation. Send the others again. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PushResponse"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            /** @description `sequence_gap` or `sequence_reused`. Nothing was applied; renumber from `lastAcknowledgedSeq`. */
            409: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    handInParcel: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "deviceId": "01900000-0000-7000-8000-00000000a002",
                 *       "sealed": "AAAA"
                 *     }
                 */
                "application/json": {
                    deviceId: components["schemas"]["Id"];
                    /** @description A JSON array of mutations without `seq`, encrypted with the device's key. In base64. */
                    sealed: string;
                };
            };
        };
        responses: {
            /** @description Whether the server has them all now. If not, the device keeps them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        accepted: boolean;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    readReplica: {
        parameters: {
            query?: {
                cursor?: string;
                /** @description The most rows and removals on a page. */
                limit?: number;
            };
            header?: never;
            path: {
                /**
                 * @description The `of` of an operation's `x-replica`.
                 * @example users
                 */
                name: string;
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of changes. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReplicaPage"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    newIds: {
        parameters: {
            query?: {
                count?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Ids that nobody has used. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        ids: components["schemas"]["Id"][];
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    streamEvents: {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events, each with an `Event` as its data. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "text/event-stream": components["schemas"]["Event"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getTrail: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
            };
            header?: never;
            path: {
                /**
                 * @description The record kind, such as `users`.
                 * @example users
                 */
                kind: string;
                /** @example 01900000-0000-7000-8000-00000000a001 */
                recordId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of entries, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["TrailEntry"][];
                        nextCursor: components["schemas"]["NextCursor"];
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listAudit: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `at`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"at"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `recordId` is one of these. */
                recordId?: string | Array<string>;
                /** @description Only rows whose `userId` is one of these. */
                userId?: string | Array<string>;
                /** @description Only rows whose `userId` is null, or with false, is not. */
                "userId.null"?: boolean;
                /** @description Only rows whose `deviceId` is one of these. */
                deviceId?: string | Array<string>;
                /** @description Only rows whose `deviceId` is null, or with false, is not. */
                "deviceId.null"?: boolean;
                /** @description Only rows whose `kind` is one of these. */
                kind?: string | Array<string>;
                /** @description Only rows whose `kind` is above this. */
                "kind.gt"?: string;
                /** @description Only rows whose `kind` is at least this. */
                "kind.gte"?: string;
                /** @description Only rows whose `kind` is below this. */
                "kind.lt"?: string;
                /** @description Only rows whose `kind` is at most this. */
                "kind.lte"?: string;
                /** @description Only rows whose `operation` is one of these. */
                operation?: string | Array<string>;
                /** @description Only rows whose `operation` is above this. */
                "operation.gt"?: string;
                /** @description Only rows whose `operation` is at least this. */
                "operation.gte"?: string;
                /** @description Only rows whose `operation` is below this. */
                "operation.lt"?: string;
                /** @description Only rows whose `operation` is at most this. */
                "operation.lte"?: string;
                /** @description Only rows whose `at` is one of these. */
                at?: string | Array<string>;
                /** @description Only rows whose `at` is after this. */
                "at.gt"?: string;
                /** @description Only rows whose `at` is at or after this. */
                "at.gte"?: string;
                /** @description Only rows whose `at` is before this. */
                "at.lt"?: string;
                /** @description Only rows whose `at` is at or before this. */
                "at.lte"?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of entries, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["TrailEntry"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listReviewItems: {
        parameters: {
            query?: {
                status?: "open" | "resolved";
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `type` is one of these. */
                type?: string | Array<string>;
                /** @description Only rows whose `type` is above this. */
                "type.gt"?: string;
                /** @description Only rows whose `type` is at least this. */
                "type.gte"?: string;
                /** @description Only rows whose `type` is below this. */
                "type.lt"?: string;
                /** @description Only rows whose `type` is at most this. */
                "type.lte"?: string;
                /** @description Only rows whose `recordId` is one of these. */
                recordId?: string | Array<string>;
                /** @description Only rows whose `recordId` is null, or with false, is not. */
                "recordId.null"?: boolean;
                /** @description Only rows whose `deviceId` is one of these. */
                deviceId?: string | Array<string>;
                /** @description Only rows whose `deviceId` is null, or with false, is not. */
                "deviceId.null"?: boolean;
                /** @description Only rows whose `createdAt` is one of these. */
                createdAt?: string | Array<string>;
                /** @description Only rows whose `createdAt` is after this. */
                "createdAt.gt"?: string;
                /** @description Only rows whose `createdAt` is at or after this. */
                "createdAt.gte"?: string;
                /** @description Only rows whose `createdAt` is before this. */
                "createdAt.lt"?: string;
                /** @description Only rows whose `createdAt` is at or before this. */
                "createdAt.lte"?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of review items, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["ReviewItem"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getReviewItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a004 */
                reviewItemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The review item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewItem"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    resolveReviewItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a004 */
                reviewItemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /**
                 * @example {
                 *       "resolution": "Written off."
                 *     }
                 */
                "application/json": {
                    resolution?: string;
                };
            };
        };
        responses: {
            /** @description The review item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["ReviewItem"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    exportUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description One JSON object a line, each with a `type`. The last has the type `end`. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/x-ndjson": string;
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    eraseUser: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000a001 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What was done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RemovalReport"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `user_enabled`: disable the user first. `devices_not_handed_in`: wait for their devices, or revoke them. Also `still_referenced` and `module_off`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    purgeRecord: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /**
                 * @description The record kind, such as `customers`.
                 * @example reviewItems
                 */
                kind: string;
                /** @example 01900000-0000-7000-8000-00000000a004 */
                recordId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What was done. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["RemovalReport"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Conflict"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `still_referenced`, `not_purgeable` or `module_off`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
}
