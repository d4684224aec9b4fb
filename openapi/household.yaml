tags:
  - name: Household
    description: Lists, events, meals and rewards, shared by all members of a tenant.

security: [{ bearer: [household:use] }]

paths:
  /lists:
    get:
      operationId: listLists
      summary: List the lists
      tags: [Household]
      x-replica: { of: lists, window: all, limit: 1000 }
      x-list: { sort: [name, createdAt], search: [name] }
      responses:
        "200":
          description: A page of lists, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/List" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createList
      summary: Create a list
      tags: [Household]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                name: { $ref: "#/components/schemas/HouseholdTitle" }
            example: { name: Groceries }
      responses:
        "201":
          description: The list.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/List" }
  /lists/{listId}:
    parameters:
      - {
          name: listId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c001,
        }
    get:
      operationId: getList
      summary: Read a list
      tags: [Household]
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/List" }
    patch:
      operationId: updateList
      summary: Rename a list
      tags: [Household]
      x-offline: { kind: merge }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { $ref: "#/components/schemas/HouseholdTitle" }
            example: { name: Weekend chores }
      responses:
        "200":
          description: The list.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/List" }
    delete:
      operationId: deleteList
      summary: Delete a list and its items
      description: Points that its items earned stay earned.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }
  /items:
    get:
      operationId: listItems
      summary: List items
      tags: [Household]
      x-replica: { of: items, window: all, limit: 100000 }
      x-list:
        filter: [listId, assigneeId, deadline, completedAt, points]
        sort: [title, deadline, points, position, createdAt]
        search: [title, notes]
      responses:
        "200":
          description: A page of items, in the order in which they were added.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Item" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
        "404": { $ref: "kernel/common.yaml#/components/responses/NotFound" }
    post:
      operationId: createItem
      summary: Add an item to a list
      tags: [Household]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [listId, title]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                listId: { type: string, format: uuid, x-ref: lists }
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                points: { type: integer, minimum: 0, maximum: 10000, default: 0 }
                assigneeId: { type: [string, "null"], format: uuid, x-ref: users }
                deadline: { type: [string, "null"], format: date-time }
            example:
              { listId: 01900000-0000-7000-8000-00000000c001, title: Take out the bins, points: 5 }
      responses:
        "201":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
  /items/{itemId}:
    parameters:
      - {
          name: itemId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c002,
        }
    get:
      operationId: getItem
      summary: Read an item
      tags: [Household]
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
    patch:
      operationId: updateItem
      summary: Change fields of an item
      description: Patches of different fields both survive. On one field the later arrival wins.
      tags: [Household]
      x-offline: { kind: merge }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                listId: { type: string, format: uuid, x-ref: lists }
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                points: { type: integer, minimum: 0, maximum: 10000 }
                assigneeId: { type: [string, "null"], format: uuid, x-ref: users }
                deadline: { type: [string, "null"], format: date-time }
            example: { notes: The ferns too. }
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
    delete:
      operationId: deleteItem
      summary: Delete an item
      description: Points that it earned stay earned.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }
  /items/{itemId}/deadline:
    parameters:
      - {
          name: itemId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c002,
        }
    put:
      operationId: setItemDeadline
      summary: Set an item's deadline
      tags: [Household]
      x-offline: { kind: set }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [deadline]
              additionalProperties: false
              properties:
                deadline: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
            example: { deadline: "2027-03-01T18:00:00Z" }
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
    delete:
      operationId: clearItemDeadline
      summary: Clear an item's deadline
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The item has no deadline. }
  /items/{itemId}/assignee:
    parameters:
      - {
          name: itemId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c002,
        }
    put:
      operationId: assignItem
      summary: Assign an item to a user
      tags: [Household]
      x-offline: { kind: set }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [assigneeId]
              additionalProperties: false
              properties:
                assigneeId: { type: string, format: uuid, x-ref: users }
            example: { assigneeId: 01900000-0000-7000-8000-00000000c003 }
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
    delete:
      operationId: unassignItem
      summary: Assign an item to nobody
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The item has no assignee. }
  /items/{itemId}/completion:
    parameters:
      - {
          name: itemId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c002,
        }
    put:
      operationId: completeItem
      summary: Complete an item
      description: Its points go to its assignee, or to you if it has none. An item that is complete stays as it is.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "200":
          description: The item.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Item" }
    delete:
      operationId: uncompleteItem
      summary: Un-complete an item
      description: What its completion paid is taken back from the user who got it, even if that leaves a debt.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The item is open. }
  /events:
    get:
      operationId: listEvents
      summary: List the events
      tags: [Household]
      x-replica: { of: events, window: all, limit: 10000 }
      x-list:
        filter: [startDate]
        sort: [title, startDate, startTime, createdAt]
        search: [title, notes]
      responses:
        "200":
          description: A page of events, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/CalendarEvent" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createEvent
      summary: Create an event
      tags: [Household]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, startDate, timeZone]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                startDate: { $ref: "#/components/schemas/HouseholdDate" }
                startTime: { $ref: "#/components/schemas/EventStartTime" }
                timeZone: { $ref: "#/components/schemas/EventTimeZone" }
                durationMinutes:
                  {
                    type: integer,
                    minimum: 0,
                    maximum: 44640,
                    default: 60,
                    description: For an event with a start time.,
                  }
                durationDays:
                  {
                    type: integer,
                    minimum: 1,
                    maximum: 366,
                    default: 1,
                    description: For an all-day event.,
                  }
                rrule: { $ref: "#/components/schemas/EventRule" }
                cancelledDates:
                  {
                    type: array,
                    maxItems: 1000,
                    default: [],
                    items: { $ref: "#/components/schemas/HouseholdDate" },
                  }
            example:
              {
                title: Choir,
                startDate: "2027-03-04",
                startTime: "19:30",
                timeZone: Europe/Paris,
                rrule: "FREQ=WEEKLY;BYDAY=TH",
              }
      responses:
        "201":
          description: The event.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CalendarEvent" }
        "422": { description: "`invalid_rrule`, `unknown_time_zone`, or a bad field." }
  /events/{eventId}:
    parameters:
      - {
          name: eventId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c004,
        }
    get:
      operationId: getEvent
      summary: Read an event
      tags: [Household]
      responses:
        "200":
          description: The event.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CalendarEvent" }
    patch:
      operationId: updateEvent
      summary: Change fields of an event
      tags: [Household]
      x-offline: { kind: merge }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                startDate: { $ref: "#/components/schemas/HouseholdDate" }
                startTime: { $ref: "#/components/schemas/EventStartTime" }
                timeZone: { $ref: "#/components/schemas/EventTimeZone" }
                durationMinutes:
                  {
                    type: integer,
                    minimum: 0,
                    maximum: 44640,
                    description: For an event with a start time.,
                  }
                durationDays:
                  { type: integer, minimum: 1, maximum: 366, description: For an all-day event. }
                rrule: { $ref: "#/components/schemas/EventRule" }
            example: { startTime: "17:30" }
      responses:
        "200":
          description: The event.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CalendarEvent" }
        "422": { description: "`invalid_rrule`, `unknown_time_zone`, or a bad field." }
    delete:
      operationId: deleteEvent
      summary: Delete an event
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }
  /events/{eventId}/occurrences/{date}/cancellation:
    parameters:
      - {
          name: eventId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c004,
        }
      - {
          name: date,
          in: path,
          required: true,
          description: "The date on which the occurrence starts, in the zone of the event.",
          schema: { $ref: "#/components/schemas/HouseholdDate" },
          example: "2027-03-16",
        }
    put:
      operationId: cancelOccurrence
      summary: Cancel one occurrence
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "200":
          description: The event.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CalendarEvent" }
        "422": { description: "`not_an_occurrence`, or `too_many_cancellations` past 1000." }
    delete:
      operationId: restoreOccurrence
      summary: Restore a cancelled occurrence
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The date is not cancelled. }
  /events/{eventId}/occurrences/{date}/split:
    parameters:
      - {
          name: eventId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c004,
        }
      - {
          name: date,
          in: path,
          required: true,
          description: "The date on which the occurrence starts, in the zone of the event.",
          schema: { $ref: "#/components/schemas/HouseholdDate" },
          example: "2027-03-16",
        }
    put:
      operationId: splitSeries
      summary: Split a series at an occurrence
      description: |
        The series ends before the occurrence, and a later one starts with it and takes over the rest of the
        COUNT and the cancellations. Patch that one to change this occurrence and all that follow. Its id
        comes from the event and the date, so a repeat adds nothing.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "200":
          description: The series is split.
          content:
            application/json:
              schema:
                type: object
                required: [earlier, laterId]
                properties:
                  earlier: { $ref: "#/components/schemas/CalendarEvent" }
                  laterId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        "422": { description: "`not_an_occurrence`, `first_occurrence` or `already_split`." }
  /occurrences:
    get:
      operationId: listOccurrences
      summary: List the occurrences in a range
      description: Those of all events that overlap the range, without the cancelled ones.
      tags: [Household]
      parameters:
        - {
            name: from,
            in: query,
            required: true,
            description: "The start of the range.",
            schema: { $ref: "#/components/schemas/HouseholdInstant" },
            example: "2027-03-01T00:00:00Z",
          }
        - {
            name: to,
            in: query,
            required: true,
            description: "Its end, not included; at most 370 days later.",
            schema: { $ref: "#/components/schemas/HouseholdInstant" },
            example: "2027-04-01T00:00:00Z",
          }
      responses:
        "200":
          description: The occurrences, earliest first.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Occurrence" } }
        "422":
          {
            description: "`invalid_range`, `range_too_long`, or `too_many_occurrences` past 10,000 of them or 1000 series.",
          }
  /meals:
    get:
      operationId: listMeals
      summary: List the meals
      tags: [Household]
      x-replica: { of: meals, window: all, limit: 10000 }
      x-list: { sort: [name, createdAt], search: [name, notes] }
      responses:
        "200":
          description: A page of meals, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Meal" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createMeal
      summary: Create a meal
      tags: [Household]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [name]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                name: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                ingredients:
                  {
                    type: array,
                    maxItems: 100,
                    default: [],
                    items: { $ref: "#/components/schemas/Ingredient" },
                  }
            example:
              { name: Omelette, ingredients: [{ name: Eggs, quantity: "6" }, { name: Chives }] }
      responses:
        "201":
          description: The meal.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Meal" }
  /meals/{mealId}:
    parameters:
      - {
          name: mealId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c005,
        }
    get:
      operationId: getMeal
      summary: Read a meal
      tags: [Household]
      responses:
        "200":
          description: The meal.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Meal" }
    patch:
      operationId: updateMeal
      summary: Change fields of a meal
      tags: [Household]
      x-offline: { kind: merge }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                name: { $ref: "#/components/schemas/HouseholdTitle" }
                notes: { $ref: "#/components/schemas/HouseholdNotes" }
                ingredients:
                  { type: array, maxItems: 100, items: { $ref: "#/components/schemas/Ingredient" } }
            example: { notes: Let the batter rest. }
      responses:
        "200":
          description: The meal.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Meal" }
    delete:
      operationId: deleteMeal
      summary: Delete a meal
      description: It leaves the weekly plan, and the overrides that name it go too.
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }
  /meals/{mealId}/shopping:
    parameters:
      - {
          name: mealId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c005,
        }
    post:
      operationId: shopForMeal
      summary: Push a meal's ingredients to a list
      description: Each ingredient becomes an item once for that list, meal and week, even if the item was deleted since.
      tags: [Household]
      x-offline: { kind: set }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [listId, week]
              additionalProperties: false
              properties:
                listId: { type: string, format: uuid, x-ref: lists }
                week:
                  $ref: "#/components/schemas/HouseholdDate"
                  description: Any date of the week, Monday to Sunday, to shop for.
            example: { listId: 01900000-0000-7000-8000-00000000c001, week: "2027-03-01" }
      responses:
        "200":
          description: The ids of the items, whether this push or an earlier one added them.
          content:
            application/json:
              schema:
                type: object
                required: [itemIds]
                properties:
                  itemIds:
                    { type: array, items: { $ref: "kernel/common.yaml#/components/schemas/Id" } }
  /meal-plan:
    get:
      operationId: getMealPlan
      summary: Read the meal of each day in a range
      description: A date's override comes before its weekday's meal.
      tags: [Household]
      parameters:
        - {
            name: from,
            in: query,
            required: true,
            description: "The first day.",
            schema: { $ref: "#/components/schemas/HouseholdDate" },
            example: "2027-03-01",
          }
        - {
            name: to,
            in: query,
            required: true,
            description: "The day after the last; at most 370 days later.",
            schema: { $ref: "#/components/schemas/HouseholdDate" },
            example: "2027-03-08",
          }
      responses:
        "200":
          description: Each day of the range.
          content:
            application/json:
              schema:
                type: object
                required: [items]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/PlannedDay" } }
        "422": { description: "`invalid_range` or `range_too_long`." }
  /meal-plan/weekdays/{weekday}:
    parameters:
      - {
          name: weekday,
          in: path,
          required: true,
          schema: { $ref: "#/components/schemas/Weekday" },
          example: 1,
        }
    put:
      operationId: setWeeklyMeal
      summary: Set a weekday's meal
      tags: [Household]
      x-offline: { kind: set }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mealId]
              additionalProperties: false
              properties:
                mealId: { type: string, format: uuid, x-ref: meals }
            example: { mealId: 01900000-0000-7000-8000-00000000c005 }
      responses:
        "200":
          description: The weekday's meal.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WeeklyMeal" }
    delete:
      operationId: clearWeeklyMeal
      summary: Clear a weekday's meal
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The weekday has no meal. }
  /meal-plan/dates/{date}:
    parameters:
      - {
          name: date,
          in: path,
          required: true,
          schema: { $ref: "#/components/schemas/HouseholdDate" },
          example: "2027-03-05",
        }
    put:
      operationId: setMealOverride
      summary: Override the plan on a date
      tags: [Household]
      x-offline: { kind: set }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [mealId]
              additionalProperties: false
              properties:
                mealId:
                  {
                    type: [string, "null"],
                    format: uuid,
                    x-ref: meals,
                    description: Null for no meal.,
                  }
                note: { type: [string, "null"], maxLength: 500 }
            example: { mealId: null, note: Eating out }
      responses:
        "200":
          description: The override.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MealOverride" }
    delete:
      operationId: clearMealOverride
      summary: Return a date to the weekly plan
      tags: [Household]
      x-offline: { kind: set }
      responses:
        "204": { description: The date has no override. }
  /weekly-meals:
    get:
      operationId: listWeeklyMeals
      summary: List the weekly plan
      tags: [Household]
      x-replica: { of: weeklyMeals, window: all, limit: 7 }
      x-list: { filter: [mealId], sort: [weekday] }
      responses:
        "200":
          description: The weekdays that have a meal.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/WeeklyMeal" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /weekly-meals/{weeklyMealId}:
    parameters:
      - {
          name: weeklyMealId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 6b6ea120-3b0a-546e-991d-65181605a890,
        }
    get:
      operationId: getWeeklyMeal
      summary: Read an entry of the weekly plan
      tags: [Household]
      responses:
        "200":
          description: The weekday's meal.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/WeeklyMeal" }
  /meal-overrides:
    get:
      operationId: listMealOverrides
      summary: List the overrides of the plan
      tags: [Household]
      x-replica: { of: mealOverrides, window: all, limit: 10000 }
      x-list: { filter: [date, mealId], sort: [date] }
      responses:
        "200":
          description: A page of overrides, in the order in which they were made.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/MealOverride" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /meal-overrides/{mealOverrideId}:
    parameters:
      - {
          name: mealOverrideId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: c196380c-3dfa-5bca-8a20-205dd95a5a78,
        }
    get:
      operationId: getMealOverride
      summary: Read an override of the plan
      tags: [Household]
      responses:
        "200":
          description: The override.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/MealOverride" }
  /rewards:
    get:
      operationId: listRewards
      summary: List the rewards
      tags: [Household]
      x-replica: { of: rewards, window: all, limit: 1000 }
      x-list: { filter: [cost], sort: [title, cost], search: [title] }
      responses:
        "200":
          description: A page of rewards, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Reward" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createReward
      summary: Create a reward
      tags: [Household]
      security: [{ bearer: [household:use, points:set] }]
      x-offline: { kind: create }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, cost]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                cost: { $ref: "#/components/schemas/RewardCost" }
            example: { title: Breakfast in bed, cost: 40 }
      responses:
        "201":
          description: The reward.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reward" }
  /rewards/{rewardId}:
    parameters:
      - {
          name: rewardId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c006,
        }
    get:
      operationId: getReward
      summary: Read a reward
      tags: [Household]
      responses:
        "200":
          description: The reward.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reward" }
    patch:
      operationId: updateReward
      summary: Change fields of a reward
      tags: [Household]
      security: [{ bearer: [household:use, points:set] }]
      x-offline: { kind: merge }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: { $ref: "#/components/schemas/HouseholdTitle" }
                cost: { $ref: "#/components/schemas/RewardCost" }
            example: { cost: 15 }
      responses:
        "200":
          description: The reward.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Reward" }
    delete:
      operationId: deleteReward
      summary: Delete a reward
      description: Its claims stay.
      tags: [Household]
      security: [{ bearer: [household:use, points:set] }]
      x-offline: { kind: set }
      responses:
        "204": { description: Deleted. }
  /claims:
    get:
      operationId: listClaims
      summary: List the claims
      tags: [Household]
      x-replica: { of: claims, window: { field: createdAt, age: 365d }, limit: 10000 }
      x-list: { filter: [userId, rewardId, createdAt], sort: [createdAt] }
      responses:
        "200":
          description: A page of claims, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Claim" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: claimReward
      summary: Claim a reward with your points
      description: Give it an `id`, and a repeat charges nothing.
      tags: [Household]
      x-offline: { kind: verdict }
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [rewardId]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                rewardId: { type: string, format: uuid, x-ref: rewards }
                maxCost:
                  $ref: "#/components/schemas/RewardCost"
                  description: The cost that you saw. The claim is refused if it has risen since.
            example: { rewardId: 01900000-0000-7000-8000-00000000c006 }
      responses:
        "201":
          description: The claim.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Claim" }
        "422": { description: "`insufficient_points`, `cost_changed`, or a bad field." }
  /claims/{claimId}:
    parameters:
      - {
          name: claimId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c007,
        }
    get:
      operationId: getClaim
      summary: Read a claim
      tags: [Household]
      responses:
        "200":
          description: The claim.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Claim" }
  /point-balances:
    get:
      operationId: listPointBalances
      summary: List the balances of points
      tags: [Household]
      x-replica: { of: pointBalances, window: all, limit: 10000 }
      x-list: { sort: [points] }
      responses:
        "200":
          description: A page of balances.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/PointBalance" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /point-balances/{userId}:
    parameters:
      - {
          name: userId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c003,
        }
    get:
      operationId: getPointBalance
      summary: Read a user's balance of points
      description: A user who has never earned a point has none.
      tags: [Household]
      responses:
        "200":
          description: The balance.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PointBalance" }
  /point-entries:
    get:
      operationId: listPointEntries
      summary: List the ledger of points
      tags: [Household]
      x-replica: { of: pointEntries, window: { field: createdAt, age: 365d }, limit: 10000 }
      x-list: { filter: [userId, reason, createdAt], sort: [createdAt] }
      responses:
        "200":
          description: A page of entries, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/PointEntry" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /point-entries/{pointEntryId}:
    parameters:
      - {
          name: pointEntryId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000c008,
        }
    get:
      operationId: getPointEntry
      summary: Read an entry of the ledger
      tags: [Household]
      responses:
        "200":
          description: The ledger entry.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/PointEntry" }

components:
  schemas:
    HouseholdTitle:
      type: string
      minLength: 1
      maxLength: 500
    HouseholdNotes:
      type: [string, "null"]
      maxLength: 10000
    List:
      type: object
      required: [id, name, createdAt, updatedAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { type: string }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    Item:
      type: object
      required:
        [
          id,
          listId,
          position,
          title,
          notes,
          points,
          assigneeId,
          deadline,
          completedAt,
          earnedBy,
          earnedPoints,
          createdAt,
          updatedAt,
        ]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        listId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        position:
          {
            type: integer,
            format: int64,
            description: "Grows in the order in which items were added, with gaps.",
          }
        title: { type: string }
        notes: { type: [string, "null"] }
        points: { type: integer, description: What completing it earns. }
        assigneeId: { type: [string, "null"], format: uuid }
        deadline: { type: [string, "null"], format: date-time }
        completedAt: { type: [string, "null"], format: date-time }
        earnedBy: { type: [string, "null"], format: uuid, description: Whom its completion paid. }
        earnedPoints: { type: [integer, "null"], description: What its completion paid. }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    HouseholdDate:
      type: string
      format: date
      description: A calendar date in the years 1900 to 2999.
      pattern: "^(19|2[0-9])[0-9]{2}-"
    HouseholdInstant:
      type: string
      format: date-time
      description: An instant in the years 1900 to 2999.
      pattern: "^(19|2[0-9])[0-9]{2}-"
    EventStartTime:
      type: [string, "null"]
      description: The local time, such as `18:30`. An event without one lasts all day.
      pattern: "^([01][0-9]|2[0-3]):[0-5][0-9]$"
    EventTimeZone:
      type: string
      description: An IANA name, such as `Europe/Paris`.
      maxLength: 64
      pattern: "^[A-Za-z][A-Za-z0-9_+/-]*$"
    EventRule:
      type: [string, "null"]
      description: |
        An RFC 5545 RRULE that occurs at most once a day, so without BYHOUR, BYMINUTE, BYSECOND or a FREQ
        below DAILY. It must occur within 8 years of `startDate`. INTERVAL and COUNT go up to 1000,
        and a COUNT must be reached within 30 years.
      minLength: 1
      maxLength: 500
    CalendarEvent:
      type: object
      required:
        [
          id,
          title,
          notes,
          startDate,
          startTime,
          timeZone,
          durationMinutes,
          durationDays,
          rrule,
          cancelledDates,
          createdAt,
          updatedAt,
        ]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        title: { type: string }
        notes: { type: [string, "null"] }
        startDate: { type: string, format: date }
        startTime: { $ref: "#/components/schemas/EventStartTime" }
        timeZone: { type: string }
        durationMinutes: { type: integer }
        durationDays: { type: integer }
        rrule: { type: [string, "null"] }
        cancelledDates: { type: array, items: { type: string, format: date } }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    Occurrence:
      type: object
      required: [eventId, date, title, allDay, startsAt, endsAt]
      properties:
        eventId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        date:
          {
            type: string,
            format: date,
            description: "The date on which it starts, in the zone of the event.",
          }
        title: { type: string }
        allDay: { type: boolean }
        startsAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        endsAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    Ingredient:
      type: object
      required: [name]
      additionalProperties: false
      properties:
        name: { type: string, minLength: 1, maxLength: 200 }
        quantity: { type: string, maxLength: 80 }
    Meal:
      type: object
      required: [id, name, notes, ingredients, createdAt, updatedAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { type: string }
        notes: { type: [string, "null"] }
        ingredients: { type: array, items: { $ref: "#/components/schemas/Ingredient" } }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    PlannedDay:
      type: object
      required: [date, source, mealId, mealName, note]
      properties:
        date: { type: string, format: date }
        source: { type: string, enum: [override, weekly, none] }
        mealId: { type: [string, "null"], format: uuid }
        mealName: { type: [string, "null"] }
        note: { type: [string, "null"] }
    Weekday:
      type: integer
      description: 1 is Monday and 7 is Sunday.
      minimum: 1
      maximum: 7
    WeeklyMeal:
      type: object
      required: [id, weekday, mealId, createdAt, updatedAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        weekday: { $ref: "#/components/schemas/Weekday" }
        mealId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    MealOverride:
      type: object
      required: [id, date, mealId, note, createdAt, updatedAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        date: { type: string, format: date }
        mealId: { type: [string, "null"], format: uuid }
        note: { type: [string, "null"] }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    RewardCost:
      type: integer
      description: In points.
      minimum: 1
      maximum: 1000000
    Reward:
      type: object
      required: [id, title, cost, createdAt, updatedAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        title: { type: string }
        cost: { $ref: "#/components/schemas/RewardCost" }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    Claim:
      type: object
      required: [id, rewardId, userId, title, cost, createdAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        rewardId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        userId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        title: { type: string, description: The reward's title when it was claimed. }
        cost: { $ref: "#/components/schemas/RewardCost" }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    PointBalance:
      type: object
      required: [id, points]
      properties:
        id: { type: string, format: uuid, description: The user's id. }
        points:
          { type: integer, format: int64, description: Below zero if spent points were taken back. }
    PointEntry:
      type: object
      required: [id, userId, points, reason, sourceId, title, createdAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        userId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        points: { type: integer, description: What it added to the balance. }
        reason: { type: string, enum: [completed, uncompleted, claimed] }
        sourceId: { type: string, format: uuid, description: The item or the claim. }
        title: { type: string, description: The item's or the reward's title at the time. }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
