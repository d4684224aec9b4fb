// Written by `pawl generate` from the OpenAPI files. Do not edit.
export interface paths {
    "/trips": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the trips that you own or share
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listTrips"];
        put?: never;
        /**
         * Create a trip from points
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["createTrip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/import": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Create a trip from a GPX file
         * @description GPX 1.0 or 1.1 in UTF-8. Its tracks make the route; without any, its routes do.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["importTrip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        /**
         * Read a trip
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getTrip"];
        put?: never;
        post?: never;
        /**
         * Delete a trip
         * @description Only its owner may.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteTrip"];
        options?: never;
        head?: never;
        /**
         * Change a trip's title or settings
         * @description A change to the pacing settings, or to the number of days between the dates, paces the trip anew. Null resets a setting.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateTrip"];
        trace?: never;
    };
    "/trips/{tripId}/route": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        /**
         * Read a trip's geometry
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getTripRoute"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/export.gpx": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        /**
         * Download a trip as GPX
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["exportTripGpx"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/events": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        /**
         * Follow a trip's changes
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["streamTripEvents"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/recompute": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have a trip paced anew
         * @description This moves the version. A worker then paces the trip, which moves it again.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["recomputeTrip"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/members/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b100 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Share a trip with a user of the tenant
         * @description Only its owner may. The version stays.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["shareTrip"];
        post?: never;
        /**
         * Stop sharing a trip with a user
         * @description Only its owner may. The version stays.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["unshareTrip"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/stages": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add a stage that rides in a straight line
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["addStage"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        /**
         * Delete a stage
         * @description The next riding stage takes over its distance and climb; for the last one, the previous does.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteStage"];
        options?: never;
        head?: never;
        /**
         * Change a stage's label, distance or end points
         * @description The neighbour that shares a moved end point moves with it.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateStage"];
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}/move": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Move a stage to another day
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["moveStage"];
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}/rest-day": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add a rest day after a stage
         * @description **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["addRestDay"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}/accommodation": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Choose one of a stage's accommodations, or none
         * @description The stage then ends there, and the next one starts there.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["chooseAccommodation"];
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}/accommodations/manual": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add an accommodation to a stage, and choose it
         * @description Without a `point`, the `address` is geocoded, if the server has a geocoder.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["addManualAccommodation"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/trips/{tripId}/stages/{stageId}/poi-waypoint": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Have a stage rerouted through a point
         * @description A worker changes the stage's route, distance and climb. The version stays, and a `refreshed` event follows.
         *
         *     **Permission:** `trips:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["addPoiWaypoint"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/lists": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the lists
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listLists"];
        put?: never;
        /**
         * Create a list
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["createList"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/lists/{listId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c001 */
                listId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a list
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getList"];
        put?: never;
        post?: never;
        /**
         * Delete a list and its items
         * @description Points that its items earned stay earned.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteList"];
        options?: never;
        head?: never;
        /**
         * Rename a list
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateList"];
        trace?: never;
    };
    "/items": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List items
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listItems"];
        put?: never;
        /**
         * Add an item to a list
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["createItem"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/items/{itemId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read an item
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getItem"];
        put?: never;
        post?: never;
        /**
         * Delete an item
         * @description Points that it earned stay earned.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteItem"];
        options?: never;
        head?: never;
        /**
         * Change fields of an item
         * @description Patches of different fields both survive. On one field the later arrival wins.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateItem"];
        trace?: never;
    };
    "/items/{itemId}/deadline": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Set an item's deadline
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["setItemDeadline"];
        post?: never;
        /**
         * Clear an item's deadline
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["clearItemDeadline"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/items/{itemId}/assignee": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Assign an item to a user
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["assignItem"];
        post?: never;
        /**
         * Assign an item to nobody
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["unassignItem"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/items/{itemId}/completion": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Complete an item
         * @description Its points go to its assignee, or to you if it has none. An item that is complete stays as it is.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["completeItem"];
        post?: never;
        /**
         * Un-complete an item
         * @description What its completion paid is taken back from the user who got it, even if that leaves a debt.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["uncompleteItem"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/events": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the events
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listEvents"];
        put?: never;
        /**
         * Create an event
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["createEvent"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/events/{eventId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read an event
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getEvent"];
        put?: never;
        post?: never;
        /**
         * Delete an event
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteEvent"];
        options?: never;
        head?: never;
        /**
         * Change fields of an event
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateEvent"];
        trace?: never;
    };
    "/events/{eventId}/occurrences/{date}/cancellation": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
                /**
                 * @description The date on which the occurrence starts, in the zone of the event.
                 * @example 2027-03-16
                 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Cancel one occurrence
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["cancelOccurrence"];
        post?: never;
        /**
         * Restore a cancelled occurrence
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["restoreOccurrence"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/events/{eventId}/occurrences/{date}/split": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
                /**
                 * @description The date on which the occurrence starts, in the zone of the event.
                 * @example 2027-03-16
                 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Split a series at an occurrence
         * @description The series ends before the occurrence, and a later one starts with it and takes over the rest of the
         *     COUNT and the cancellations. Patch that one to change this occurrence and all that follow. Its id
         *     comes from the event and the date, so a repeat adds nothing.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["splitSeries"];
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/occurrences": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the occurrences in a range
         * @description Those of all events that overlap the range, without the cancelled ones.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listOccurrences"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the meals
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listMeals"];
        put?: never;
        /**
         * Create a meal
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["createMeal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meals/{mealId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a meal
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getMeal"];
        put?: never;
        post?: never;
        /**
         * Delete a meal
         * @description It leaves the weekly plan, and the overrides that name it go too.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["deleteMeal"];
        options?: never;
        head?: never;
        /**
         * Change fields of a meal
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        patch: operations["updateMeal"];
        trace?: never;
    };
    "/meals/{mealId}/shopping": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Push a meal's ingredients to a list
         * @description Each ingredient becomes an item once for that list, meal and week, even if the item was deleted since.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["shopForMeal"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meal-plan": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * Read the meal of each day in a range
         * @description A date's override comes before its weekday's meal.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getMealPlan"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meal-plan/weekdays/{weekday}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 1 */
                weekday: components["schemas"]["Weekday"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Set a weekday's meal
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["setWeeklyMeal"];
        post?: never;
        /**
         * Clear a weekday's meal
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["clearWeeklyMeal"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meal-plan/dates/{date}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 2027-03-05 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        get?: never;
        /**
         * Override the plan on a date
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        put: operations["setMealOverride"];
        post?: never;
        /**
         * Return a date to the weekly plan
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        delete: operations["clearMealOverride"];
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/weekly-meals": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the weekly plan
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listWeeklyMeals"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/weekly-meals/{weeklyMealId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 6b6ea120-3b0a-546e-991d-65181605a890 */
                weeklyMealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read an entry of the weekly plan
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getWeeklyMeal"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meal-overrides": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the overrides of the plan
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listMealOverrides"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/meal-overrides/{mealOverrideId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example c196380c-3dfa-5bca-8a20-205dd95a5a78 */
                mealOverrideId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read an override of the plan
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getMealOverride"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/rewards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the rewards
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listRewards"];
        put?: never;
        /**
         * Create a reward
         * @description **Permission:** `household:use` and `points:set`. **Roles:** `owner`, `admin`, `member`.
         */
        post: operations["createReward"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/rewards/{rewardId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c006 */
                rewardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a reward
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getReward"];
        put?: never;
        post?: never;
        /**
         * Delete a reward
         * @description Its claims stay.
         *
         *     **Permission:** `household:use` and `points:set`. **Roles:** `owner`, `admin`, `member`.
         */
        delete: operations["deleteReward"];
        options?: never;
        head?: never;
        /**
         * Change fields of a reward
         * @description **Permission:** `household:use` and `points:set`. **Roles:** `owner`, `admin`, `member`.
         */
        patch: operations["updateReward"];
        trace?: never;
    };
    "/claims": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the claims
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listClaims"];
        put?: never;
        /**
         * Claim a reward with your points
         * @description Give it an `id`, and a repeat charges nothing.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        post: operations["claimReward"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/claims/{claimId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c007 */
                claimId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a claim
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getClaim"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/point-balances": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the balances of points
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listPointBalances"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/point-balances/{userId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c003 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a user's balance of points
         * @description A user who has never earned a point has none.
         *
         *     **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getPointBalance"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/point-entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the ledger of points
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["listPointEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/point-entries/{pointEntryId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c008 */
                pointEntryId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read an entry of the ledger
         * @description **Permission:** `household:use`. **Roles:** `owner`, `admin`, `child`, `member`.
         */
        get: operations["getPointEntry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/legal-entities": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List legal entities
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listLegalEntities"];
        put?: never;
        /**
         * Create a legal entity
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        post: operations["createLegalEntity"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/legal-entities/{legalEntityId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d001 */
                legalEntityId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a legal entity
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getLegalEntity"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Rename a legal entity, or change its card limit
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        patch: operations["updateLegalEntity"];
        trace?: never;
    };
    "/branches": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List branches
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listBranches"];
        put?: never;
        /**
         * Create a branch
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        post: operations["createBranch"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/branches/{branchId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d002 */
                branchId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a branch
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getBranch"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Rename or retire a branch
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        patch: operations["updateBranch"];
        trace?: never;
    };
    "/tax-rules": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List tax rules
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listTaxRules"];
        put?: never;
        /**
         * Create a tax rule
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        post: operations["createTaxRule"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/tax-rules/{taxRuleId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d003 */
                taxRuleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a tax rule
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getTaxRule"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change or retire a tax rule
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        patch: operations["updateTaxRule"];
        trace?: never;
    };
    "/products": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List products
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listProducts"];
        put?: never;
        /**
         * Create a product
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        post: operations["createProduct"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/products/{productId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d004 */
                productId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a product
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getProduct"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Change, reprice or retire a product
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`.
         */
        patch: operations["updateProduct"];
        trace?: never;
    };
    "/customers": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List customers
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listCustomers"];
        put?: never;
        /**
         * Create a customer
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["createCustomer"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/customers/{customerId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d005 */
                customerId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a customer
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getCustomer"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        /**
         * Edit a customer
         * @description A new `legalEntityId` moves the customer, which a scoped device cannot do. Sales and cards stay where they are.
         *
         *     **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        patch: operations["updateCustomer"];
        trace?: never;
    };
    "/sales": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List sales
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listSales"];
        put?: never;
        /**
         * Book a sale
         * @description The body is what the till charged, and is booked as it is. Where that differs from the
         *     current price, a `price_difference` review item is raised.
         *
         *     **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["createSale"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sales/{saleId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d006 */
                saleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a sale
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getSale"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/sales/{saleId}/returns": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d006 */
                saleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Take back goods of a sale
         * @description At any branch of the sale's legal entity. The refund is cash, or goes onto the store credit `cardId`.
         *
         *     **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["createReturn"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/returns": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List returns
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listReturns"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/returns/{returnId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d007 */
                returnId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a return
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getReturn"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cards": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List gift cards and store credit, or find a card by its code
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listCards"];
        put?: never;
        /**
         * Issue a gift card or store credit
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["createCard"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cards/{cardId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a card
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getCard"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cards/{cardId}/redemptions": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Pay with a card
         * @description One that a device allowed offline, within its cap, is booked even if the balance has gone.
         *     What is missing is the entry's `shortfall`, and raises a `card_shortfall` review item.
         *
         *     **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["redeemCard"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/cards/{cardId}/top-ups": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        get?: never;
        put?: never;
        /**
         * Add money to a card
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        post: operations["topUpCard"];
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/card-entries": {
        parameters: {
            query?: never;
            header?: never;
            path?: never;
            cookie?: never;
        };
        /**
         * List the entries of the cards' ledger
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["listCardEntries"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
    "/card-entries/{cardEntryId}": {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardEntryId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        /**
         * Read a card entry
         * @description **Permission:** `till:use`. **Roles:** `owner`, `admin`, `cashier`, `member`.
         */
        get: operations["getCardEntry"];
        put?: never;
        post?: never;
        delete?: never;
        options?: never;
        head?: never;
        patch?: never;
        trace?: never;
    };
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
        GeoPoint: {
            lat: number;
            lon: number;
            /** @description Metres above sea level. */
            ele?: number;
        };
        TripTitle: string;
        /** Format: date */
        TripDate: string | null;
        /** @enum {string} */
        TripRole: "editor" | "viewer";
        StageLabel: string | null;
        /** @description In km; 80 by default. It decides the number of days unless both dates are set. */
        MaxDistancePerDay: number | null;
        /** @description Each day's target as a share of the one before; 0.9 by default. */
        FatigueFactor: number | null;
        /** @description The metres of climb that cost as much as one km; 50 by default. */
        ElevationPenalty: number | null;
        Trip: {
            id: components["schemas"]["Id"];
            version: components["schemas"]["Version"];
            ownerId: components["schemas"]["Id"];
            title: string;
            startDate: components["schemas"]["TripDate"];
            endDate: components["schemas"]["TripDate"];
            maxDistancePerDay: number;
            fatigueFactor: number;
            elevationPenalty: number;
            /** @description In km, to the metre. */
            distance: number;
            /** @description Whole metres climbed. */
            elevation: number;
            /** @description A recompute is waiting for the worker. */
            isRecomputing: boolean;
            stages: components["schemas"]["Stage"][];
            members: {
                userId: components["schemas"]["Id"];
                role: components["schemas"]["TripRole"];
            }[];
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        Stage: {
            id: components["schemas"]["Id"];
            /** @description From 1. */
            dayNumber: number;
            date: components["schemas"]["TripDate"];
            label: components["schemas"]["StageLabel"];
            /** @description In km, to the metre. */
            distance: number;
            /** @description Whole metres climbed. */
            elevation: number;
            isRestDay: boolean;
            startPoint: components["schemas"]["GeoPoint"];
            endPoint: components["schemas"]["GeoPoint"];
            accommodations: components["schemas"]["Accommodation"][];
            /**
             * Format: uuid
             * @description The chosen one of `accommodations`.
             */
            accommodationId: string | null;
            weather: components["schemas"]["StageWeather"];
        };
        Accommodation: {
            id: components["schemas"]["Id"];
            name: string;
            address: string | null;
            point: components["schemas"]["GeoPoint"];
        };
        /** @description The forecast for the stage's date at its end point. */
        StageWeather: {
            /** Format: date */
            date: string;
            point: components["schemas"]["GeoPoint"];
            /** @description The WMO code. */
            weatherCode: number;
            /** @description In °C. */
            temperatureMin: number;
            /** @description In °C. */
            temperatureMax: number;
            /** @description In mm. */
            precipitation: number;
            /** @description In km/h. */
            windSpeedMax: number;
        } | null;
        TripRoute: {
            version: components["schemas"]["Version"];
            /** @description In km, to the metre. */
            distance: number;
            /** @description Whole metres climbed. */
            elevation: number;
            points: components["schemas"]["GeoPoint"][];
            /** @description The index of each point that is not reached by riding from the point before. */
            gaps: number[];
        };
        HouseholdTitle: string;
        HouseholdNotes: string | null;
        List: {
            id: components["schemas"]["Id"];
            name: string;
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        Item: {
            id: components["schemas"]["Id"];
            listId: components["schemas"]["Id"];
            /**
             * Format: int64
             * @description Grows in the order in which items were added, with gaps.
             */
            position: number;
            title: string;
            notes: string | null;
            /** @description What completing it earns. */
            points: number;
            /** Format: uuid */
            assigneeId: string | null;
            /** Format: date-time */
            deadline: string | null;
            /** Format: date-time */
            completedAt: string | null;
            /**
             * Format: uuid
             * @description Whom its completion paid.
             */
            earnedBy: string | null;
            /** @description What its completion paid. */
            earnedPoints: number | null;
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        /**
         * Format: date
         * @description A calendar date in the years 1900 to 2999.
         */
        HouseholdDate: string;
        /**
         * Format: date-time
         * @description An instant in the years 1900 to 2999.
         */
        HouseholdInstant: string;
        /** @description The local time, such as `18:30`. An event without one lasts all day. */
        EventStartTime: string | null;
        /** @description An IANA name, such as `Europe/Paris`. */
        EventTimeZone: string;
        /**
         * @description An RFC 5545 RRULE that occurs at most once a day, so without BYHOUR, BYMINUTE, BYSECOND or a FREQ
         *     below DAILY. It must occur within 8 years of `startDate`. INTERVAL and COUNT go up to 1000,
         *     and a COUNT must be reached within 30 years.
         */
        EventRule: string | null;
        CalendarEvent: {
            id: components["schemas"]["Id"];
            title: string;
            notes: string | null;
            /** Format: date */
            startDate: string;
            startTime: components["schemas"]["EventStartTime"];
            timeZone: string;
            durationMinutes: number;
            durationDays: number;
            rrule: string | null;
            cancelledDates: string[];
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        Occurrence: {
            eventId: components["schemas"]["Id"];
            /**
             * Format: date
             * @description The date on which it starts, in the zone of the event.
             */
            date: string;
            title: string;
            allDay: boolean;
            startsAt: components["schemas"]["Instant"];
            endsAt: components["schemas"]["Instant"];
        };
        Ingredient: {
            name: string;
            quantity?: string;
        };
        Meal: {
            id: components["schemas"]["Id"];
            name: string;
            notes: string | null;
            ingredients: components["schemas"]["Ingredient"][];
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        PlannedDay: {
            /** Format: date */
            date: string;
            /** @enum {string} */
            source: "override" | "weekly" | "none";
            /** Format: uuid */
            mealId: string | null;
            mealName: string | null;
            note: string | null;
        };
        /** @description 1 is Monday and 7 is Sunday. */
        Weekday: number;
        WeeklyMeal: {
            id: components["schemas"]["Id"];
            weekday: components["schemas"]["Weekday"];
            mealId: components["schemas"]["Id"];
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        MealOverride: {
            id: components["schemas"]["Id"];
            /** Format: date */
            date: string;
            /** Format: uuid */
            mealId: string | null;
            note: string | null;
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        /** @description In points. */
        RewardCost: number;
        Reward: {
            id: components["schemas"]["Id"];
            title: string;
            cost: components["schemas"]["RewardCost"];
            createdAt: components["schemas"]["Instant"];
            updatedAt: components["schemas"]["Instant"];
        };
        Claim: {
            id: components["schemas"]["Id"];
            rewardId: components["schemas"]["Id"];
            userId: components["schemas"]["Id"];
            /** @description The reward's title when it was claimed. */
            title: string;
            cost: components["schemas"]["RewardCost"];
            createdAt: components["schemas"]["Instant"];
        };
        PointBalance: {
            /**
             * Format: uuid
             * @description The user's id.
             */
            id: string;
            /**
             * Format: int64
             * @description Below zero if spent points were taken back.
             */
            points: number;
        };
        PointEntry: {
            id: components["schemas"]["Id"];
            userId: components["schemas"]["Id"];
            /** @description What it added to the balance. */
            points: number;
            /** @enum {string} */
            reason: "completed" | "uncompleted" | "claimed";
            /**
             * Format: uuid
             * @description The item or the claim.
             */
            sourceId: string;
            /** @description The item's or the reward's title at the time. */
            title: string;
            createdAt: components["schemas"]["Instant"];
        };
        /**
         * Format: int64
         * @description Whole minor units of the legal entity's currency.
         */
        Money: number;
        /** @description An ISO 4217 code. It never changes. */
        Currency: string;
        RetailName: string;
        /** @description Tills no longer offer it. A sale that names it is still booked. */
        Retired: boolean;
        /** @description Parts per million: 20 % is 200000. */
        TaxRatePpm: number;
        SaleQuantity: number;
        /** @description The index in the sale's `lines`. */
        SaleLineIndex: number;
        /** @enum {string} */
        CardType: "gift" | "store_credit";
        /** @description 6 to 32 letters and digits. Case, spaces and hyphens do not count. */
        CardCode: string;
        LegalEntity: {
            id: components["schemas"]["Id"];
            /** @description The same as `id`, so that a device's scope narrows legal entities too. */
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            currency: components["schemas"]["Currency"];
            cardLimit: components["schemas"]["CardLimit"];
        };
        /** @description In minor units, and 50000 unless it is set. Raising a card's balance above it needs the permission `cards:exceed-limit`. */
        CardLimit: number;
        NewLegalEntity: {
            id?: components["schemas"]["NewId"];
            name: components["schemas"]["RetailName"];
            currency: components["schemas"]["Currency"];
            cardLimit?: components["schemas"]["CardLimit"];
        };
        LegalEntityPatch: {
            name?: components["schemas"]["RetailName"];
            cardLimit?: components["schemas"]["CardLimit"];
        };
        Branch: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            retired: components["schemas"]["Retired"];
        };
        NewBranch: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
        };
        BranchPatch: {
            name?: components["schemas"]["RetailName"];
            retired?: components["schemas"]["Retired"];
        };
        TaxRule: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            ratePpm: components["schemas"]["TaxRatePpm"];
            /** @description Prices include this tax. Otherwise it is added to them. */
            included: boolean;
            retired: components["schemas"]["Retired"];
        };
        NewTaxRule: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            ratePpm: components["schemas"]["TaxRatePpm"];
            included: boolean;
        };
        TaxRulePatch: {
            name?: components["schemas"]["RetailName"];
            ratePpm?: components["schemas"]["TaxRatePpm"];
            included?: boolean;
            retired?: components["schemas"]["Retired"];
        };
        Product: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            taxRuleId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            sku: string | null;
            unitPrice: components["schemas"]["Money"];
            retired: components["schemas"]["Retired"];
        };
        NewProduct: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            taxRuleId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            sku?: string | null;
            unitPrice: components["schemas"]["Money"];
        };
        ProductPatch: {
            taxRuleId?: components["schemas"]["Id"];
            name?: components["schemas"]["RetailName"];
            sku?: string | null;
            unitPrice?: components["schemas"]["Money"];
            retired?: components["schemas"]["Retired"];
        };
        Customer: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            version: components["schemas"]["Version"];
            name: components["schemas"]["RetailName"];
            email: string | null;
            phone: string | null;
            notes: string | null;
        };
        NewCustomer: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            name: components["schemas"]["RetailName"];
            email?: string | null;
            phone?: string | null;
            notes?: string | null;
        };
        CustomerPatch: {
            legalEntityId?: components["schemas"]["Id"];
            name?: components["schemas"]["RetailName"];
            email?: string | null;
            phone?: string | null;
            notes?: string | null;
        };
        Sale: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            branchId: components["schemas"]["Id"];
            /** Format: uuid */
            customerId: string | null;
            soldAt: components["schemas"]["Instant"];
            lines: components["schemas"]["SaleLine"][];
            total: components["schemas"]["Money"];
        };
        SaleLine: {
            productId: components["schemas"]["Id"];
            taxRuleId: components["schemas"]["Id"];
            quantity: components["schemas"]["SaleQuantity"];
            unitPrice: components["schemas"]["Money"];
            tax: components["schemas"]["Money"];
            /** @description What the customer paid for the line, tax included. */
            total: components["schemas"]["Money"];
            /** @description How many have come back. */
            returned: number;
        };
        NewSale: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            branchId: components["schemas"]["Id"];
            /**
             * Format: uuid
             * @description If the legal entity has no such customer, a device's sale is booked without one and reviewed. Any other is refused.
             */
            customerId?: string | null;
            lines: components["schemas"]["NewSaleLine"][];
            /** @description The sum of the lines. */
            total: components["schemas"]["Money"];
        };
        NewSaleLine: {
            productId: components["schemas"]["Id"];
            taxRuleId: components["schemas"]["Id"];
            quantity: components["schemas"]["SaleQuantity"];
            unitPrice: components["schemas"]["Money"];
            tax: components["schemas"]["Money"];
            /** @description What the customer paid for the line, tax included. */
            total: components["schemas"]["Money"];
        };
        Return: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            saleId: components["schemas"]["Id"];
            branchId: components["schemas"]["Id"];
            /**
             * Format: uuid
             * @description The store credit that got the refund. Null for cash.
             */
            cardId: string | null;
            returnedAt: components["schemas"]["Instant"];
            lines: components["schemas"]["ReturnLine"][];
            amount: components["schemas"]["Money"];
        };
        ReturnLine: {
            line: components["schemas"]["SaleLineIndex"];
            quantity: components["schemas"]["SaleQuantity"];
            tax: components["schemas"]["Money"];
            /** @description The refund for the line, tax included. */
            amount: components["schemas"]["Money"];
        };
        NewReturn: {
            id?: components["schemas"]["NewId"];
            branchId: components["schemas"]["Id"];
            /**
             * Format: uuid
             * @description Store credit for the refund. Without it the refund is cash.
             */
            cardId?: string | null;
            lines: components["schemas"]["NewReturnLine"][];
            /** @description The refund, which must be what is due for the lines. */
            amount: components["schemas"]["Money"];
        };
        NewReturnLine: {
            line: components["schemas"]["SaleLineIndex"];
            quantity: components["schemas"]["SaleQuantity"];
        };
        Card: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            type: components["schemas"]["CardType"];
            code: components["schemas"]["CardCode"];
            /** Format: uuid */
            customerId: string | null;
            balance: components["schemas"]["Money"];
            /** @description Since when it is empty. While it has a balance this is in the year 9999, so that it stays in replicas. */
            inUseUntil: components["schemas"]["Instant"];
        };
        NewCard: {
            id?: components["schemas"]["NewId"];
            legalEntityId: components["schemas"]["Id"];
            type: components["schemas"]["CardType"];
            code: components["schemas"]["CardCode"];
            /** Format: uuid */
            customerId?: string | null;
            balance: components["schemas"]["Money"];
        };
        CardEntry: {
            id: components["schemas"]["Id"];
            legalEntityId: components["schemas"]["Id"];
            cardId: components["schemas"]["Id"];
            /** Format: uuid */
            branchId: string | null;
            /**
             * @description An issue has the id of its card, and a refund that of its return.
             * @enum {string}
             */
            type: "issue" | "top_up" | "refund" | "redemption";
            amount: components["schemas"]["Money"];
            /** @description The part of an offline redemption that the card no longer had. */
            shortfall: components["schemas"]["Money"];
            /** @description The card's, after this entry. */
            balance: components["schemas"]["Money"];
            madeAt: components["schemas"]["Instant"];
        };
        NewCardEntry: {
            id?: components["schemas"]["NewId"];
            /** Format: uuid */
            branchId?: string | null;
            amount: number & components["schemas"]["Money"];
        };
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
        /** @enum {string} */
        Role: "owner" | "admin" | "child" | "cashier" | "member";
        /** @enum {string} */
        PermissionName: "pawl:general" | "pawl:users" | "trips:use" | "household:use" | "points:set" | "till:use" | "cards:exceed-limit";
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
        /** @example 01900000-0000-7000-8000-00000000b001 */
        TripId: components["schemas"]["Id"];
        /** @example 01900000-0000-7000-8000-00000000b002 */
        StageId: components["schemas"]["Id"];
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
    listTrips: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `title`, in any letter case. */
                q?: string;
                /** @description Fields out of `title`, `startDate`, `createdAt`, `updatedAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"title" | "startDate" | "createdAt" | "updatedAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `ownerId` is one of these. */
                ownerId?: string | Array<string>;
                /** @description Only rows whose `startDate` is one of these. */
                startDate?: string | Array<string>;
                /** @description Only rows whose `startDate` is after this. */
                "startDate.gt"?: string;
                /** @description Only rows whose `startDate` is at or after this. */
                "startDate.gte"?: string;
                /** @description Only rows whose `startDate` is before this. */
                "startDate.lt"?: string;
                /** @description Only rows whose `startDate` is at or before this. */
                "startDate.lte"?: string;
                /** @description Only rows whose `startDate` is null, or with false, is not. */
                "startDate.null"?: boolean;
                /** @description Only rows whose `endDate` is one of these. */
                endDate?: string | Array<string>;
                /** @description Only rows whose `endDate` is after this. */
                "endDate.gt"?: string;
                /** @description Only rows whose `endDate` is at or after this. */
                "endDate.gte"?: string;
                /** @description Only rows whose `endDate` is before this. */
                "endDate.lt"?: string;
                /** @description Only rows whose `endDate` is at or before this. */
                "endDate.lte"?: string;
                /** @description Only rows whose `endDate` is null, or with false, is not. */
                "endDate.null"?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of trips, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Trip"][];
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
    createTrip: {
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
                 *       "title": "Rennes to the coast",
                 *       "route": [
                 *         {
                 *           "lat": 48.111,
                 *           "lon": -1.68,
                 *           "ele": 30
                 *         },
                 *         {
                 *           "lat": 48.455,
                 *           "lon": -2.045,
                 *           "ele": 75
                 *         },
                 *         {
                 *           "lat": 48.514,
                 *           "lon": -2.765,
                 *           "ele": 100
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    title: components["schemas"]["TripTitle"];
                    route: components["schemas"]["GeoPoint"][];
                    startDate?: components["schemas"]["TripDate"];
                    endDate?: components["schemas"]["TripDate"];
                    maxDistancePerDay?: components["schemas"]["MaxDistancePerDay"];
                    fatigueFactor?: components["schemas"]["FatigueFactor"];
                    elevationPenalty?: components["schemas"]["ElevationPenalty"];
                };
            };
        };
        responses: {
            /** @description The trip, with its stages paced. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `dates_reversed`, `date_out_of_range` or `too_many_stages`. */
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
    importTrip: {
        parameters: {
            query?: {
                id?: components["schemas"]["NewId"];
                /** @description The default is the name in the file. */
                title?: components["schemas"]["TripTitle"];
                startDate?: components["schemas"]["TripDate"];
                endDate?: components["schemas"]["TripDate"];
                maxDistancePerDay?: components["schemas"]["MaxDistancePerDay"];
                fatigueFactor?: components["schemas"]["FatigueFactor"];
                elevationPenalty?: components["schemas"]["ElevationPenalty"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example <gpx version="1.1" creator="Pawl" xmlns="http://www.topografix.com/GPX/1/1">
                 *       <trk><name>Along the Rance</name><trkseg>
                 *         <trkpt lat="48.455" lon="-2.045"><ele>75</ele></trkpt>
                 *         <trkpt lat="48.649" lon="-2.026"><ele>8</ele></trkpt>
                 *       </trkseg></trk>
                 *     </gpx>
                 */
                "application/gpx+xml": string;
                /**
                 * @example <gpx version="1.1" creator="Pawl" xmlns="http://www.topografix.com/GPX/1/1">
                 *       <trk><name>Along the Rance</name><trkseg>
                 *         <trkpt lat="48.455" lon="-2.045"><ele>75</ele></trkpt>
                 *         <trkpt lat="48.649" lon="-2.026"><ele>8</ele></trkpt>
                 *       </trkseg></trk>
                 *     </gpx>
                 */
                "application/xml": string;
                /**
                 * @example <gpx version="1.1" creator="Pawl" xmlns="http://www.topografix.com/GPX/1/1">
                 *       <trk><name>Along the Rance</name><trkseg>
                 *         <trkpt lat="48.455" lon="-2.045"><ele>75</ele></trkpt>
                 *         <trkpt lat="48.649" lon="-2.026"><ele>8</ele></trkpt>
                 *       </trkseg></trk>
                 *     </gpx>
                 */
                "text/xml": string;
                "application/octet-stream": string;
            };
        };
        responses: {
            /** @description The trip, with its stages paced. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `invalid_gpx`, which names the line; `no_route`; or a bad setting, as for a create. */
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
    getTrip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The trip. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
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
    deleteTrip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The trip and its geometry are deleted. */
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
    updateTrip: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "title": "The Loire in spring"
                 *     }
                 */
                "application/json": {
                    title?: components["schemas"]["TripTitle"];
                    startDate?: components["schemas"]["TripDate"];
                    endDate?: components["schemas"]["TripDate"];
                    maxDistancePerDay?: components["schemas"]["MaxDistancePerDay"];
                    fatigueFactor?: components["schemas"]["FatigueFactor"];
                    elevationPenalty?: components["schemas"]["ElevationPenalty"];
                };
                /**
                 * @example {
                 *       "title": "The Loire in spring"
                 *     }
                 */
                "application/merge-patch+json": {
                    title?: components["schemas"]["TripTitle"];
                    startDate?: components["schemas"]["TripDate"];
                    endDate?: components["schemas"]["TripDate"];
                    maxDistancePerDay?: components["schemas"]["MaxDistancePerDay"];
                    fatigueFactor?: components["schemas"]["FatigueFactor"];
                    elevationPenalty?: components["schemas"]["ElevationPenalty"];
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `dates_reversed`, `date_out_of_range` or `too_many_stages`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    getTripRoute: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description What the stages ride, in their order. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TripRoute"];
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
    exportTripGpx: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description GPX 1.1, with one track and a waypoint at the end of each riding day. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/gpx+xml": string;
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
    streamTripEvents: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Server-sent events, each with an `Event` as its data. The first gives the current version. */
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
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            412: components["responses"]["PreconditionFailed"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    recomputeTrip: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The trip at its new version, not yet paced. */
            202: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    shareTrip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b100 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "role": "editor"
                 *     }
                 */
                "application/json": {
                    role: components["schemas"]["TripRole"];
                };
            };
        };
        responses: {
            /** @description The trip with its members. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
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
            /** @description `validation_failed`, `already_owner` or `too_many_members`. */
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
    unshareTrip: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b100 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The user is no member of the trip. */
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
    addStage: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "startPoint": {
                 *         "lat": 47.26,
                 *         "lon": -0.077
                 *       },
                 *       "endPoint": {
                 *         "lat": 47.471,
                 *         "lon": -0.552
                 *       },
                 *       "label": "On to Angers"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    startPoint: components["schemas"]["GeoPoint"];
                    endPoint: components["schemas"]["GeoPoint"];
                    /** @description Its index among the stages, from 0. The default is the end. */
                    position?: number;
                    label?: components["schemas"]["StageLabel"];
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `invalid_id`, `id_taken`, `index_out_of_range` or `too_many_stages`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    deleteStage: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The trip at its new version. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `last_stage`: a trip needs one riding stage. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    updateStage: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "label": "Past Chambord",
                 *       "distance": 58
                 *     }
                 */
                "application/json": {
                    label?: components["schemas"]["StageLabel"];
                    /** @description In km. */
                    distance?: number;
                    startPoint?: components["schemas"]["GeoPoint"];
                    endPoint?: components["schemas"]["GeoPoint"];
                };
                /**
                 * @example {
                 *       "label": "Past Chambord",
                 *       "distance": 58
                 *     }
                 */
                "application/merge-patch+json": {
                    label?: components["schemas"]["StageLabel"];
                    /** @description In km. */
                    distance?: number;
                    startPoint?: components["schemas"]["GeoPoint"];
                    endPoint?: components["schemas"]["GeoPoint"];
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `distance_out_of_range`, `conflicting_fields` or `rest_day`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    moveStage: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "toIndex": 1
                 *     }
                 */
                "application/json": {
                    /** @description Its new index among the stages, from 0. */
                    toIndex: number;
                };
                /**
                 * @example {
                 *       "toIndex": 1
                 *     }
                 */
                "application/merge-patch+json": {
                    /** @description Its new index among the stages, from 0. */
                    toIndex: number;
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed` or `index_out_of_range`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    addRestDay: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody?: {
            content: {
                /** @example {} */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `invalid_id`, `id_taken` or `too_many_stages`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    chooseAccommodation: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "accommodationId": null
                 *     }
                 */
                "application/json": {
                    /** Format: uuid */
                    accommodationId: string | null;
                };
                /**
                 * @example {
                 *       "accommodationId": null
                 *     }
                 */
                "application/merge-patch+json": {
                    /** Format: uuid */
                    accommodationId: string | null;
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `unknown_accommodation` or `rest_day`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    addManualAccommodation: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Campsite by the river",
                 *       "point": {
                 *         "lat": 47.59,
                 *         "lon": 1.34
                 *       }
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    name: string;
                    address?: string;
                    point?: components["schemas"]["GeoPoint"];
                };
            };
        };
        responses: {
            /** @description The trip at its new version. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Trip"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `validation_failed`, `point_required`, `address_not_found`, `geocoder_refused`, `invalid_id`, `id_taken` or `rest_day`. */
            422: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/problem+json": components["schemas"]["Problem"];
                };
            };
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    addPoiWaypoint: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000b001 */
                tripId: components["parameters"]["TripId"];
                /** @example 01900000-0000-7000-8000-00000000b002 */
                stageId: components["parameters"]["StageId"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "point": {
                 *         "lat": 47.829,
                 *         "lon": 1.695
                 *       }
                 *     }
                 */
                "application/json": {
                    point: components["schemas"]["GeoPoint"];
                };
            };
        };
        responses: {
            /** @description The reroute is queued. */
            202: {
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
            /** @description `validation_failed` or `rest_day`. */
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
    listLists: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of lists, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["List"][];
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
    createList: {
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
                 *       "name": "Groceries"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    name: components["schemas"]["HouseholdTitle"];
                };
            };
        };
        responses: {
            /** @description The list. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["List"];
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
    getList: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c001 */
                listId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The list. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["List"];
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
    deleteList: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c001 */
                listId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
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
    updateList: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c001 */
                listId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Weekend chores"
                 *     }
                 */
                "application/json": {
                    name?: components["schemas"]["HouseholdTitle"];
                };
                /**
                 * @example {
                 *       "name": "Weekend chores"
                 *     }
                 */
                "application/merge-patch+json": {
                    name?: components["schemas"]["HouseholdTitle"];
                };
            };
        };
        responses: {
            /** @description The list. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["List"];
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
    listItems: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `title` or `notes`, in any letter case. */
                q?: string;
                /** @description Fields out of `title`, `deadline`, `points`, `position`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"title" | "deadline" | "points" | "position" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `listId` is one of these. */
                listId?: string | Array<string>;
                /** @description Only rows whose `assigneeId` is one of these. */
                assigneeId?: string | Array<string>;
                /** @description Only rows whose `assigneeId` is null, or with false, is not. */
                "assigneeId.null"?: boolean;
                /** @description Only rows whose `deadline` is one of these. */
                deadline?: string | Array<string>;
                /** @description Only rows whose `deadline` is after this. */
                "deadline.gt"?: string;
                /** @description Only rows whose `deadline` is at or after this. */
                "deadline.gte"?: string;
                /** @description Only rows whose `deadline` is before this. */
                "deadline.lt"?: string;
                /** @description Only rows whose `deadline` is at or before this. */
                "deadline.lte"?: string;
                /** @description Only rows whose `deadline` is null, or with false, is not. */
                "deadline.null"?: boolean;
                /** @description Only rows whose `completedAt` is one of these. */
                completedAt?: string | Array<string>;
                /** @description Only rows whose `completedAt` is after this. */
                "completedAt.gt"?: string;
                /** @description Only rows whose `completedAt` is at or after this. */
                "completedAt.gte"?: string;
                /** @description Only rows whose `completedAt` is before this. */
                "completedAt.lt"?: string;
                /** @description Only rows whose `completedAt` is at or before this. */
                "completedAt.lte"?: string;
                /** @description Only rows whose `completedAt` is null, or with false, is not. */
                "completedAt.null"?: boolean;
                /** @description Only rows whose `points` is one of these. */
                points?: number | Array<number>;
                /** @description Only rows whose `points` is above this. */
                "points.gt"?: number;
                /** @description Only rows whose `points` is at least this. */
                "points.gte"?: number;
                /** @description Only rows whose `points` is below this. */
                "points.lt"?: number;
                /** @description Only rows whose `points` is at most this. */
                "points.lte"?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of items, in the order in which they were added. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Item"][];
                        nextCursor: components["schemas"]["NextCursor"];
                        /** @description With `total=true`: how many rows match, on all pages together. */
                        total?: number;
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            422: components["responses"]["Unprocessable"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    createItem: {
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
                 *       "listId": "01900000-0000-7000-8000-00000000c001",
                 *       "title": "Take out the bins",
                 *       "points": 5
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    /** Format: uuid */
                    listId: string;
                    title: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    /** @default 0 */
                    points?: number;
                    /** Format: uuid */
                    assigneeId?: string | null;
                    /** Format: date-time */
                    deadline?: string | null;
                };
            };
        };
        responses: {
            /** @description The item. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    getItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    deleteItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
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
    updateItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "notes": "The ferns too."
                 *     }
                 */
                "application/json": {
                    /** Format: uuid */
                    listId?: string;
                    title?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    points?: number;
                    /** Format: uuid */
                    assigneeId?: string | null;
                    /** Format: date-time */
                    deadline?: string | null;
                };
                /**
                 * @example {
                 *       "notes": "The ferns too."
                 *     }
                 */
                "application/merge-patch+json": {
                    /** Format: uuid */
                    listId?: string;
                    title?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    points?: number;
                    /** Format: uuid */
                    assigneeId?: string | null;
                    /** Format: date-time */
                    deadline?: string | null;
                };
            };
        };
        responses: {
            /** @description The item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    setItemDeadline: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "deadline": "2027-03-01T18:00:00Z"
                 *     }
                 */
                "application/json": {
                    deadline: components["schemas"]["Instant"];
                };
            };
        };
        responses: {
            /** @description The item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    clearItemDeadline: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The item has no deadline. */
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
    assignItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "assigneeId": "01900000-0000-7000-8000-00000000c003"
                 *     }
                 */
                "application/json": {
                    /** Format: uuid */
                    assigneeId: string;
                };
            };
        };
        responses: {
            /** @description The item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    unassignItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The item has no assignee. */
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
    completeItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The item. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Item"];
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
    uncompleteItem: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c002 */
                itemId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The item is open. */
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
    listEvents: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `title` or `notes`, in any letter case. */
                q?: string;
                /** @description Fields out of `title`, `startDate`, `startTime`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"title" | "startDate" | "startTime" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `startDate` is one of these. */
                startDate?: string | Array<string>;
                /** @description Only rows whose `startDate` is after this. */
                "startDate.gt"?: string;
                /** @description Only rows whose `startDate` is at or after this. */
                "startDate.gte"?: string;
                /** @description Only rows whose `startDate` is before this. */
                "startDate.lt"?: string;
                /** @description Only rows whose `startDate` is at or before this. */
                "startDate.lte"?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of events, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["CalendarEvent"][];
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
    createEvent: {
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
                 *       "title": "Choir",
                 *       "startDate": "2027-03-04",
                 *       "startTime": "19:30",
                 *       "timeZone": "Europe/Paris",
                 *       "rrule": "FREQ=WEEKLY;BYDAY=TH"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    title: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    startDate: components["schemas"]["HouseholdDate"];
                    startTime?: components["schemas"]["EventStartTime"];
                    timeZone: components["schemas"]["EventTimeZone"];
                    /**
                     * @description For an event with a start time.
                     * @default 60
                     */
                    durationMinutes?: number;
                    /**
                     * @description For an all-day event.
                     * @default 1
                     */
                    durationDays?: number;
                    rrule?: components["schemas"]["EventRule"];
                    /** @default [] */
                    cancelledDates?: components["schemas"]["HouseholdDate"][];
                };
            };
        };
        responses: {
            /** @description The event. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CalendarEvent"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `invalid_rrule`, `unknown_time_zone`, or a bad field. */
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
    getEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The event. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CalendarEvent"];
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
    deleteEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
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
    updateEvent: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "startTime": "17:30"
                 *     }
                 */
                "application/json": {
                    title?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    startDate?: components["schemas"]["HouseholdDate"];
                    startTime?: components["schemas"]["EventStartTime"];
                    timeZone?: components["schemas"]["EventTimeZone"];
                    /** @description For an event with a start time. */
                    durationMinutes?: number;
                    /** @description For an all-day event. */
                    durationDays?: number;
                    rrule?: components["schemas"]["EventRule"];
                };
                /**
                 * @example {
                 *       "startTime": "17:30"
                 *     }
                 */
                "application/merge-patch+json": {
                    title?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    startDate?: components["schemas"]["HouseholdDate"];
                    startTime?: components["schemas"]["EventStartTime"];
                    timeZone?: components["schemas"]["EventTimeZone"];
                    /** @description For an event with a start time. */
                    durationMinutes?: number;
                    /** @description For an all-day event. */
                    durationDays?: number;
                    rrule?: components["schemas"]["EventRule"];
                };
            };
        };
        responses: {
            /** @description The event. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CalendarEvent"];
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
            /** @description `invalid_rrule`, `unknown_time_zone`, or a bad field. */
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
    cancelOccurrence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
                /**
                 * @description The date on which the occurrence starts, in the zone of the event.
                 * @example 2027-03-16
                 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The event. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CalendarEvent"];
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
            /** @description `not_an_occurrence`, or `too_many_cancellations` past 1000. */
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
    restoreOccurrence: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
                /**
                 * @description The date on which the occurrence starts, in the zone of the event.
                 * @example 2027-03-16
                 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The date is not cancelled. */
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
    splitSeries: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c004 */
                eventId: components["schemas"]["Id"];
                /**
                 * @description The date on which the occurrence starts, in the zone of the event.
                 * @example 2027-03-16
                 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The series is split. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        earlier: components["schemas"]["CalendarEvent"];
                        laterId: components["schemas"]["Id"];
                    };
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
            /** @description `not_an_occurrence`, `first_occurrence` or `already_split`. */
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
    listOccurrences: {
        parameters: {
            query: {
                /**
                 * @description The start of the range.
                 * @example 2027-03-01T00:00:00Z
                 */
                from: components["schemas"]["HouseholdInstant"];
                /**
                 * @description Its end, not included; at most 370 days later.
                 * @example 2027-04-01T00:00:00Z
                 */
                to: components["schemas"]["HouseholdInstant"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The occurrences, earliest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Occurrence"][];
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            /** @description `invalid_range`, `range_too_long`, or `too_many_occurrences` past 10,000 of them or 1000 series. */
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
    listMeals: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name` or `notes`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `createdAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "createdAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of meals, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Meal"][];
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
    createMeal: {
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
                 *       "name": "Omelette",
                 *       "ingredients": [
                 *         {
                 *           "name": "Eggs",
                 *           "quantity": "6"
                 *         },
                 *         {
                 *           "name": "Chives"
                 *         }
                 *       ]
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    name: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    /** @default [] */
                    ingredients?: components["schemas"]["Ingredient"][];
                };
            };
        };
        responses: {
            /** @description The meal. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Meal"];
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
    getMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The meal. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Meal"];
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
    deleteMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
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
    updateMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "notes": "Let the batter rest."
                 *     }
                 */
                "application/json": {
                    name?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    ingredients?: components["schemas"]["Ingredient"][];
                };
                /**
                 * @example {
                 *       "notes": "Let the batter rest."
                 *     }
                 */
                "application/merge-patch+json": {
                    name?: components["schemas"]["HouseholdTitle"];
                    notes?: components["schemas"]["HouseholdNotes"];
                    ingredients?: components["schemas"]["Ingredient"][];
                };
            };
        };
        responses: {
            /** @description The meal. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Meal"];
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
    shopForMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c005 */
                mealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "listId": "01900000-0000-7000-8000-00000000c001",
                 *       "week": "2027-03-01"
                 *     }
                 */
                "application/json": {
                    /** Format: uuid */
                    listId: string;
                    /** @description Any date of the week, Monday to Sunday, to shop for. */
                    week: components["schemas"]["HouseholdDate"];
                };
            };
        };
        responses: {
            /** @description The ids of the items, whether this push or an earlier one added them. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        itemIds: components["schemas"]["Id"][];
                    };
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
    getMealPlan: {
        parameters: {
            query: {
                /**
                 * @description The first day.
                 * @example 2027-03-01
                 */
                from: components["schemas"]["HouseholdDate"];
                /**
                 * @description The day after the last; at most 370 days later.
                 * @example 2027-03-08
                 */
                to: components["schemas"]["HouseholdDate"];
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Each day of the range. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PlannedDay"][];
                    };
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            /** @description `invalid_range` or `range_too_long`. */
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
    setWeeklyMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 1 */
                weekday: components["schemas"]["Weekday"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "mealId": "01900000-0000-7000-8000-00000000c005"
                 *     }
                 */
                "application/json": {
                    /** Format: uuid */
                    mealId: string;
                };
            };
        };
        responses: {
            /** @description The weekday's meal. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WeeklyMeal"];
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
    clearWeeklyMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 1 */
                weekday: components["schemas"]["Weekday"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The weekday has no meal. */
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
    setMealOverride: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 2027-03-05 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "mealId": null,
                 *       "note": "Eating out"
                 *     }
                 */
                "application/json": {
                    /**
                     * Format: uuid
                     * @description Null for no meal.
                     */
                    mealId: string | null;
                    note?: string | null;
                };
            };
        };
        responses: {
            /** @description The override. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MealOverride"];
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
    clearMealOverride: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 2027-03-05 */
                date: components["schemas"]["HouseholdDate"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The date has no override. */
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
    listWeeklyMeals: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `weekday`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"weekday"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `mealId` is one of these. */
                mealId?: string | Array<string>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The weekdays that have a meal. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["WeeklyMeal"][];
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
    getWeeklyMeal: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 6b6ea120-3b0a-546e-991d-65181605a890 */
                weeklyMealId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The weekday's meal. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["WeeklyMeal"];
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
    listMealOverrides: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `date`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"date"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `date` is one of these. */
                date?: string | Array<string>;
                /** @description Only rows whose `date` is after this. */
                "date.gt"?: string;
                /** @description Only rows whose `date` is at or after this. */
                "date.gte"?: string;
                /** @description Only rows whose `date` is before this. */
                "date.lt"?: string;
                /** @description Only rows whose `date` is at or before this. */
                "date.lte"?: string;
                /** @description Only rows whose `mealId` is one of these. */
                mealId?: string | Array<string>;
                /** @description Only rows whose `mealId` is null, or with false, is not. */
                "mealId.null"?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of overrides, in the order in which they were made. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["MealOverride"][];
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
    getMealOverride: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example c196380c-3dfa-5bca-8a20-205dd95a5a78 */
                mealOverrideId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The override. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["MealOverride"];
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
    listRewards: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `title`, in any letter case. */
                q?: string;
                /** @description Fields out of `title`, `cost`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"title" | "cost"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `cost` is one of these. */
                cost?: number | Array<number>;
                /** @description Only rows whose `cost` is above this. */
                "cost.gt"?: number;
                /** @description Only rows whose `cost` is at least this. */
                "cost.gte"?: number;
                /** @description Only rows whose `cost` is below this. */
                "cost.lt"?: number;
                /** @description Only rows whose `cost` is at most this. */
                "cost.lte"?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of rewards, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Reward"][];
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
    createReward: {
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
                 *       "title": "Breakfast in bed",
                 *       "cost": 40
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    title: components["schemas"]["HouseholdTitle"];
                    cost: components["schemas"]["RewardCost"];
                };
            };
        };
        responses: {
            /** @description The reward. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reward"];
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
    getReward: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c006 */
                rewardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The reward. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reward"];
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
    deleteReward: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c006 */
                rewardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description Deleted. */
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
    updateReward: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c006 */
                rewardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "cost": 15
                 *     }
                 */
                "application/json": {
                    title?: components["schemas"]["HouseholdTitle"];
                    cost?: components["schemas"]["RewardCost"];
                };
                /**
                 * @example {
                 *       "cost": 15
                 *     }
                 */
                "application/merge-patch+json": {
                    title?: components["schemas"]["HouseholdTitle"];
                    cost?: components["schemas"]["RewardCost"];
                };
            };
        };
        responses: {
            /** @description The reward. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Reward"];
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
    listClaims: {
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
                /** @description Only rows whose `rewardId` is one of these. */
                rewardId?: string | Array<string>;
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
            /** @description A page of claims, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Claim"][];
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
    claimReward: {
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
                 *       "rewardId": "01900000-0000-7000-8000-00000000c006"
                 *     }
                 */
                "application/json": {
                    id?: components["schemas"]["NewId"];
                    /** Format: uuid */
                    rewardId: string;
                    /** @description The cost that you saw. The claim is refused if it has risen since. */
                    maxCost?: components["schemas"]["RewardCost"];
                };
            };
        };
        responses: {
            /** @description The claim. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Claim"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `insufficient_points`, `cost_changed`, or a bad field. */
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
    getClaim: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c007 */
                claimId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The claim. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Claim"];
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
    listPointBalances: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `points`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"points"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page of balances. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PointBalance"][];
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
    getPointBalance: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c003 */
                userId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The balance. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PointBalance"];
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
    listPointEntries: {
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
                /** @description Only rows whose `reason` is one of these. */
                reason?: "completed" | "uncompleted" | "claimed" | Array<"completed" | "uncompleted" | "claimed">;
                /** @description Only rows whose `reason` is above this. */
                "reason.gt"?: "completed" | "uncompleted" | "claimed";
                /** @description Only rows whose `reason` is at least this. */
                "reason.gte"?: "completed" | "uncompleted" | "claimed";
                /** @description Only rows whose `reason` is below this. */
                "reason.lt"?: "completed" | "uncompleted" | "claimed";
                /** @description Only rows whose `reason` is at most this. */
                "reason.lte"?: "completed" | "uncompleted" | "claimed";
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
            /** @description A page of entries, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["PointEntry"][];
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
    getPointEntry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000c008 */
                pointEntryId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The ledger entry. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["PointEntry"];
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
    listLegalEntities: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["LegalEntity"][];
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
    createLegalEntity: {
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
                 *       "name": "Cycles North",
                 *       "currency": "EUR"
                 *     }
                 */
                "application/json": components["schemas"]["NewLegalEntity"];
            };
        };
        responses: {
            /** @description The legal entity. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LegalEntity"];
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
    getLegalEntity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d001 */
                legalEntityId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The legal entity. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LegalEntity"];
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
    updateLegalEntity: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d001 */
                legalEntityId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Cycles West"
                 *     }
                 */
                "application/json": components["schemas"]["LegalEntityPatch"];
                /**
                 * @example {
                 *       "name": "Cycles West"
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["LegalEntityPatch"];
            };
        };
        responses: {
            /** @description The legal entity. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["LegalEntity"];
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
    listBranches: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `retired` is one of these. */
                retired?: boolean | Array<boolean>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Branch"][];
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
    createBranch: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "name": "Station"
                 *     }
                 */
                "application/json": components["schemas"]["NewBranch"];
            };
        };
        responses: {
            /** @description The branch. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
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
    getBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d002 */
                branchId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The branch. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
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
    updateBranch: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d002 */
                branchId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Old Harbour"
                 *     }
                 */
                "application/json": components["schemas"]["BranchPatch"];
                /**
                 * @example {
                 *       "name": "Old Harbour"
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["BranchPatch"];
            };
        };
        responses: {
            /** @description The branch. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Branch"];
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
    listTaxRules: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `ratePpm`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "ratePpm"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `retired` is one of these. */
                retired?: boolean | Array<boolean>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["TaxRule"][];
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
    createTaxRule: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "name": "Reduced VAT",
                 *       "ratePpm": 55000,
                 *       "included": true
                 *     }
                 */
                "application/json": components["schemas"]["NewTaxRule"];
            };
        };
        responses: {
            /** @description The tax rule. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaxRule"];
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
    getTaxRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d003 */
                taxRuleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The tax rule. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaxRule"];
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
    updateTaxRule: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d003 */
                taxRuleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "name": "Standard VAT"
                 *     }
                 */
                "application/json": components["schemas"]["TaxRulePatch"];
                /**
                 * @example {
                 *       "name": "Standard VAT"
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["TaxRulePatch"];
            };
        };
        responses: {
            /** @description The tax rule. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["TaxRule"];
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
    listProducts: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name` or `sku`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, `sku`, `unitPrice`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name" | "sku" | "unitPrice"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `taxRuleId` is one of these. */
                taxRuleId?: string | Array<string>;
                /** @description Only rows whose `sku` is one of these. */
                sku?: string | Array<string>;
                /** @description Only rows whose `sku` is above this. */
                "sku.gt"?: string;
                /** @description Only rows whose `sku` is at least this. */
                "sku.gte"?: string;
                /** @description Only rows whose `sku` is below this. */
                "sku.lt"?: string;
                /** @description Only rows whose `sku` is at most this. */
                "sku.lte"?: string;
                /** @description Only rows whose `sku` is null, or with false, is not. */
                "sku.null"?: boolean;
                /** @description Only rows whose `unitPrice` is one of these. */
                unitPrice?: number | Array<number>;
                /** @description Only rows whose `unitPrice` is above this. */
                "unitPrice.gt"?: number;
                /** @description Only rows whose `unitPrice` is at least this. */
                "unitPrice.gte"?: number;
                /** @description Only rows whose `unitPrice` is below this. */
                "unitPrice.lt"?: number;
                /** @description Only rows whose `unitPrice` is at most this. */
                "unitPrice.lte"?: number;
                /** @description Only rows whose `retired` is one of these. */
                retired?: boolean | Array<boolean>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Product"][];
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
    createProduct: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "taxRuleId": "01900000-0000-7000-8000-00000000d003",
                 *       "name": "Bell",
                 *       "unitPrice": 900
                 *     }
                 */
                "application/json": components["schemas"]["NewProduct"];
            };
        };
        responses: {
            /** @description The product. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `other_legal_entity`: a record that it names belongs to another legal entity. */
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
    getProduct: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d004 */
                productId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The product. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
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
    updateProduct: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d004 */
                productId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "sku": "TUBE-700"
                 *     }
                 */
                "application/json": components["schemas"]["ProductPatch"];
                /**
                 * @example {
                 *       "sku": "TUBE-700"
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["ProductPatch"];
            };
        };
        responses: {
            /** @description The product. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Product"];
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
            /** @description `other_legal_entity`: a record that it names belongs to another legal entity. */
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
    listCustomers: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description A part of `name` or `email` or `phone`, in any letter case. */
                q?: string;
                /** @description Fields out of `name`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"name"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Customer"][];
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
    createCustomer: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "name": "Cycling club",
                 *       "email": "club@example.com"
                 *     }
                 */
                "application/json": components["schemas"]["NewCustomer"];
            };
        };
        responses: {
            /** @description The customer. */
            201: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Customer"];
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
    getCustomer: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d005 */
                customerId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The customer. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Customer"];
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
    updateCustomer: {
        parameters: {
            query?: never;
            header: {
                /**
                 * @description The version that you last read, in double quotes. `*` skips the comparison.
                 * @example "1"
                 */
                "If-Match": components["parameters"]["IfMatch"];
            };
            path: {
                /** @example 01900000-0000-7000-8000-00000000d005 */
                customerId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "notes": "Prefers email."
                 *     }
                 */
                "application/json": components["schemas"]["CustomerPatch"];
                /**
                 * @example {
                 *       "notes": "Prefers email."
                 *     }
                 */
                "application/merge-patch+json": components["schemas"]["CustomerPatch"];
            };
        };
        responses: {
            /** @description The customer. */
            200: {
                headers: {
                    ETag: components["headers"]["ETag"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Customer"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            404: components["responses"]["NotFound"];
            409: components["responses"]["Busy"];
            412: components["responses"]["PreconditionFailed"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            422: components["responses"]["Unprocessable"];
            428: components["responses"]["PreconditionRequired"];
            429: components["responses"]["TooManyRequests"];
            503: components["responses"]["Unavailable"];
        };
    };
    listSales: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `soldAt`, `total`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"soldAt" | "total"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `branchId` is one of these. */
                branchId?: string | Array<string>;
                /** @description Only rows whose `customerId` is one of these. */
                customerId?: string | Array<string>;
                /** @description Only rows whose `customerId` is null, or with false, is not. */
                "customerId.null"?: boolean;
                /** @description Only rows whose `soldAt` is one of these. */
                soldAt?: string | Array<string>;
                /** @description Only rows whose `soldAt` is after this. */
                "soldAt.gt"?: string;
                /** @description Only rows whose `soldAt` is at or after this. */
                "soldAt.gte"?: string;
                /** @description Only rows whose `soldAt` is before this. */
                "soldAt.lt"?: string;
                /** @description Only rows whose `soldAt` is at or before this. */
                "soldAt.lte"?: string;
                /** @description Only rows whose `total` is above this. */
                "total.gt"?: number;
                /** @description Only rows whose `total` is at least this. */
                "total.gte"?: number;
                /** @description Only rows whose `total` is below this. */
                "total.lt"?: number;
                /** @description Only rows whose `total` is at most this. */
                "total.lte"?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Sale"][];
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
    createSale: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "branchId": "01900000-0000-7000-8000-00000000d002",
                 *       "lines": [
                 *         {
                 *           "productId": "01900000-0000-7000-8000-00000000d004",
                 *           "taxRuleId": "01900000-0000-7000-8000-00000000d003",
                 *           "quantity": 2,
                 *           "unitPrice": 600,
                 *           "tax": 200,
                 *           "total": 1200
                 *         }
                 *       ],
                 *       "total": 1200
                 *     }
                 */
                "application/json": components["schemas"]["NewSale"];
            };
        };
        responses: {
            /** @description The sale. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sale"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `other_legal_entity`, `total_mismatch` or `tax_above_total`. */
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
    getSale: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d006 */
                saleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The sale. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Sale"];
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
    createReturn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d006 */
                saleId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "branchId": "01900000-0000-7000-8000-00000000d002",
                 *       "lines": [
                 *         {
                 *           "line": 0,
                 *           "quantity": 1
                 *         }
                 *       ],
                 *       "amount": 600
                 *     }
                 */
                "application/json": components["schemas"]["NewReturn"];
            };
        };
        responses: {
            /** @description The return. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Return"];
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
            /** @description `beyond_sold`, `unknown_line`, `repeated_line`, `refund_mismatch`, `not_store_credit`, `balance_limit` or `other_legal_entity`. */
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
    listReturns: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `returnedAt`, `amount`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"returnedAt" | "amount"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `saleId` is one of these. */
                saleId?: string | Array<string>;
                /** @description Only rows whose `branchId` is one of these. */
                branchId?: string | Array<string>;
                /** @description Only rows whose `returnedAt` is one of these. */
                returnedAt?: string | Array<string>;
                /** @description Only rows whose `returnedAt` is after this. */
                "returnedAt.gt"?: string;
                /** @description Only rows whose `returnedAt` is at or after this. */
                "returnedAt.gte"?: string;
                /** @description Only rows whose `returnedAt` is before this. */
                "returnedAt.lt"?: string;
                /** @description Only rows whose `returnedAt` is at or before this. */
                "returnedAt.lte"?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Return"][];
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
    getReturn: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d007 */
                returnId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The return. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Return"];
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
    listCards: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `balance`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"balance"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `code` is one of these. */
                code?: string | Array<string>;
                /** @description Only rows whose `code` is above this. */
                "code.gt"?: string;
                /** @description Only rows whose `code` is at least this. */
                "code.gte"?: string;
                /** @description Only rows whose `code` is below this. */
                "code.lt"?: string;
                /** @description Only rows whose `code` is at most this. */
                "code.lte"?: string;
                /** @description Only rows whose `customerId` is one of these. */
                customerId?: string | Array<string>;
                /** @description Only rows whose `customerId` is null, or with false, is not. */
                "customerId.null"?: boolean;
                /** @description Only rows whose `type` is one of these. */
                type?: "gift" | "store_credit" | Array<"gift" | "store_credit">;
                /** @description Only rows whose `type` is above this. */
                "type.gt"?: "gift" | "store_credit";
                /** @description Only rows whose `type` is at least this. */
                "type.gte"?: "gift" | "store_credit";
                /** @description Only rows whose `type` is below this. */
                "type.lt"?: "gift" | "store_credit";
                /** @description Only rows whose `type` is at most this. */
                "type.lte"?: "gift" | "store_credit";
                /** @description Only rows whose `balance` is one of these. */
                balance?: number | Array<number>;
                /** @description Only rows whose `balance` is above this. */
                "balance.gt"?: number;
                /** @description Only rows whose `balance` is at least this. */
                "balance.gte"?: number;
                /** @description Only rows whose `balance` is below this. */
                "balance.lt"?: number;
                /** @description Only rows whose `balance` is at most this. */
                "balance.lte"?: number;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, oldest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["Card"][];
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
    createCard: {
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
                 *       "legalEntityId": "01900000-0000-7000-8000-00000000d001",
                 *       "type": "gift",
                 *       "code": "GIFT-7K2M-9QXD",
                 *       "balance": 2500
                 *     }
                 */
                "application/json": components["schemas"]["NewCard"];
            };
        };
        responses: {
            /** @description The card. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Card"];
                };
            };
            400: components["responses"]["BadRequest"];
            401: components["responses"]["Unauthorized"];
            403: components["responses"]["Forbidden"];
            409: components["responses"]["Conflict"];
            413: components["responses"]["TooLarge"];
            415: components["responses"]["UnsupportedMediaType"];
            /** @description `code_taken` or `other_legal_entity`. */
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
    getCard: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The card. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["Card"];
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
    redeemCard: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "amount": 1200
                 *     }
                 */
                "application/json": components["schemas"]["NewCardEntry"];
            };
        };
        responses: {
            /** @description The entry in the card's ledger. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CardEntry"];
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
            /** @description `insufficient_balance` or `other_legal_entity`. */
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
    topUpCard: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody: {
            content: {
                /**
                 * @example {
                 *       "amount": 1000
                 *     }
                 */
                "application/json": components["schemas"]["NewCardEntry"];
            };
        };
        responses: {
            /** @description The entry in the card's ledger. */
            201: {
                headers: {
                    Location: components["headers"]["Location"];
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CardEntry"];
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
            /** @description `balance_limit` or `other_legal_entity`. */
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
    listCardEntries: {
        parameters: {
            query?: {
                /** @description The most items on a page. */
                limit?: components["parameters"]["Limit"];
                /** @description The `nextCursor` of the page before, which had the same `sort`. */
                cursor?: components["parameters"]["Cursor"];
                /** @description Fields out of `madeAt`, with commas between them. A `-` before one makes it descend. Nulls come last. */
                sort?: `${"" | "-"}${"madeAt"}${"" | `,${string}`}`;
                /** @description Adds `total` to the answer. */
                total?: boolean;
                /** @description Only rows whose `legalEntityId` is one of these. */
                legalEntityId?: string | Array<string>;
                /** @description Only rows whose `cardId` is one of these. */
                cardId?: string | Array<string>;
                /** @description Only rows whose `branchId` is one of these. */
                branchId?: string | Array<string>;
                /** @description Only rows whose `branchId` is null, or with false, is not. */
                "branchId.null"?: boolean;
                /** @description Only rows whose `type` is one of these. */
                type?: "issue" | "top_up" | "refund" | "redemption" | Array<"issue" | "top_up" | "refund" | "redemption">;
                /** @description Only rows whose `type` is above this. */
                "type.gt"?: "issue" | "top_up" | "refund" | "redemption";
                /** @description Only rows whose `type` is at least this. */
                "type.gte"?: "issue" | "top_up" | "refund" | "redemption";
                /** @description Only rows whose `type` is below this. */
                "type.lt"?: "issue" | "top_up" | "refund" | "redemption";
                /** @description Only rows whose `type` is at most this. */
                "type.lte"?: "issue" | "top_up" | "refund" | "redemption";
                /** @description Only rows whose `madeAt` is one of these. */
                madeAt?: string | Array<string>;
                /** @description Only rows whose `madeAt` is after this. */
                "madeAt.gt"?: string;
                /** @description Only rows whose `madeAt` is at or after this. */
                "madeAt.gte"?: string;
                /** @description Only rows whose `madeAt` is before this. */
                "madeAt.lt"?: string;
                /** @description Only rows whose `madeAt` is at or before this. */
                "madeAt.lte"?: string;
            };
            header?: never;
            path?: never;
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description A page, newest first. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": {
                        items: components["schemas"]["CardEntry"][];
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
    getCardEntry: {
        parameters: {
            query?: never;
            header?: never;
            path: {
                /** @example 01900000-0000-7000-8000-00000000d008 */
                cardEntryId: components["schemas"]["Id"];
            };
            cookie?: never;
        };
        requestBody?: never;
        responses: {
            /** @description The card entry. */
            200: {
                headers: {
                    [name: string]: unknown;
                };
                content: {
                    "application/json": components["schemas"]["CardEntry"];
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
