tags:
  - name: Trips
    description: Bike tours cut into days. A trip is private to its owner and the members it is shared with.

security: [{ bearer: [trips:use] }]

paths:
  /trips:
    get:
      operationId: listTrips
      summary: List the trips that you own or share
      tags: [Trips]
      x-replica: { of: trips, window: all, limit: 1000 }
      x-list:
        filter: [ownerId, startDate, endDate]
        sort: [title, startDate, createdAt, updatedAt]
        search: [title]
      responses:
        "200":
          description: A page of trips, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Trip" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createTrip
      summary: Create a trip from points
      tags: [Trips]
      x-body-limit: 16777216
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [title, route]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                title: { $ref: "#/components/schemas/TripTitle" }
                route:
                  {
                    type: array,
                    minItems: 2,
                    maxItems: 500000,
                    items: { $ref: "#/components/schemas/GeoPoint" },
                  }
                startDate: { $ref: "#/components/schemas/TripDate" }
                endDate: { $ref: "#/components/schemas/TripDate" }
                maxDistancePerDay: { $ref: "#/components/schemas/MaxDistancePerDay" }
                fatigueFactor: { $ref: "#/components/schemas/FatigueFactor" }
                elevationPenalty: { $ref: "#/components/schemas/ElevationPenalty" }
            example:
              title: Rennes to the coast
              route:
                - { lat: 48.111, lon: -1.68, ele: 30 }
                - { lat: 48.455, lon: -2.045, ele: 75 }
                - { lat: 48.514, lon: -2.765, ele: 100 }
      responses:
        "201":
          description: The trip, with its stages paced.
          content: &trip
            application/json:
              schema: { $ref: "#/components/schemas/Trip" }
        "422": &badSettings
          description: "`validation_failed`, `dates_reversed`, `date_out_of_range` or `too_many_stages`."
  /trips/import:
    post:
      operationId: importTrip
      summary: Create a trip from a GPX file
      description: GPX 1.0 or 1.1 in UTF-8. Its tracks make the route; without any, its routes do.
      tags: [Trips]
      x-body-limit: 33554432
      parameters:
        - { name: id, in: query, schema: { $ref: "kernel/common.yaml#/components/schemas/NewId" } }
        - {
            name: title,
            in: query,
            description: The default is the name in the file.,
            schema: { $ref: "#/components/schemas/TripTitle" },
          }
        - { name: startDate, in: query, schema: { $ref: "#/components/schemas/TripDate" } }
        - { name: endDate, in: query, schema: { $ref: "#/components/schemas/TripDate" } }
        - {
            name: maxDistancePerDay,
            in: query,
            schema: { $ref: "#/components/schemas/MaxDistancePerDay" },
          }
        - { name: fatigueFactor, in: query, schema: { $ref: "#/components/schemas/FatigueFactor" } }
        - {
            name: elevationPenalty,
            in: query,
            schema: { $ref: "#/components/schemas/ElevationPenalty" },
          }
      requestBody:
        required: true
        content:
          application/gpx+xml: &gpxFile
            schema: { type: string }
            example: |
              <gpx version="1.1" creator="Pawl" xmlns="http://www.topografix.com/GPX/1/1">
                <trk><name>Along the Rance</name><trkseg>
                  <trkpt lat="48.455" lon="-2.045"><ele>75</ele></trkpt>
                  <trkpt lat="48.649" lon="-2.026"><ele>8</ele></trkpt>
                </trkseg></trk>
              </gpx>
          application/xml: *gpxFile
          text/xml: *gpxFile
          application/octet-stream:
            schema: { type: string, format: binary }
      responses:
        "201": { description: "The trip, with its stages paced.", content: *trip }
        "422":
          {
            description: "`invalid_gpx`, which names the line; `no_route`; or a bad setting, as for a create.",
          }
  /trips/{tripId}:
    parameters: &inTrip
      - $ref: "#/components/parameters/TripId"
    get:
      operationId: getTrip
      summary: Read a trip
      tags: [Trips]
      responses:
        "200": { description: The trip., content: *trip }
    patch:
      operationId: updateTrip
      summary: Change a trip's title or settings
      description: A change to the pacing settings, or to the number of days between the dates, paces the trip anew. Null resets a setting.
      tags: [Trips]
      x-offline: &queueable { kind: guarded }
      parameters: &guarded
        - $ref: "kernel/common.yaml#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                title: { $ref: "#/components/schemas/TripTitle" }
                startDate: { $ref: "#/components/schemas/TripDate" }
                endDate: { $ref: "#/components/schemas/TripDate" }
                maxDistancePerDay: { $ref: "#/components/schemas/MaxDistancePerDay" }
                fatigueFactor: { $ref: "#/components/schemas/FatigueFactor" }
                elevationPenalty: { $ref: "#/components/schemas/ElevationPenalty" }
            example: { title: The Loire in spring }
      responses:
        "200": &edited { description: The trip at its new version., content: *trip }
        "422": *badSettings
    delete:
      operationId: deleteTrip
      summary: Delete a trip
      description: Only its owner may.
      tags: [Trips]
      responses:
        "204": { description: The trip and its geometry are deleted. }
  /trips/{tripId}/route:
    parameters: *inTrip
    get:
      operationId: getTripRoute
      summary: Read a trip's geometry
      tags: [Trips]
      responses:
        "200":
          description: What the stages ride, in their order.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TripRoute" }
  /trips/{tripId}/export.gpx:
    parameters: *inTrip
    get:
      operationId: exportTripGpx
      summary: Download a trip as GPX
      tags: [Trips]
      responses:
        "200":
          description: GPX 1.1, with one track and a waypoint at the end of each riding day.
          content:
            application/gpx+xml:
              schema: { type: string }
  /trips/{tripId}/events:
    parameters: *inTrip
    get:
      operationId: streamTripEvents
      summary: Follow a trip's changes
      tags: [Trips]
      responses:
        "200":
          description: Server-sent events, each with an `Event` as its data. The first gives the current version.
          content:
            text/event-stream:
              schema: { $ref: "kernel/sync.yaml#/components/schemas/Event" }
  /trips/{tripId}/recompute:
    parameters: *inTrip
    post:
      operationId: recomputeTrip
      summary: Have a trip paced anew
      description: This moves the version. A worker then paces the trip, which moves it again.
      tags: [Trips]
      parameters: *guarded
      responses:
        "202": { description: "The trip at its new version, not yet paced.", content: *trip }
  /trips/{tripId}/members/{userId}:
    parameters:
      - $ref: "#/components/parameters/TripId"
      - name: userId
        in: path
        required: true
        schema: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        example: 01900000-0000-7000-8000-00000000b100
    put:
      operationId: shareTrip
      summary: Share a trip with a user of the tenant
      description: Only its owner may. The version stays.
      tags: [Trips]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [role]
              additionalProperties: false
              properties:
                role: { $ref: "#/components/schemas/TripRole" }
            example: { role: editor }
      responses:
        "200": { description: The trip with its members., content: *trip }
        "422": { description: "`validation_failed`, `already_owner` or `too_many_members`." }
    delete:
      operationId: unshareTrip
      summary: Stop sharing a trip with a user
      description: Only its owner may. The version stays.
      tags: [Trips]
      responses:
        "204": { description: The user is no member of the trip. }
  /trips/{tripId}/stages:
    parameters: *inTrip
    post:
      operationId: addStage
      summary: Add a stage that rides in a straight line
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [startPoint, endPoint]
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
                startPoint: { $ref: "#/components/schemas/GeoPoint" }
                endPoint: { $ref: "#/components/schemas/GeoPoint" }
                position:
                  {
                    type: integer,
                    minimum: 0,
                    description: "Its index among the stages, from 0. The default is the end.",
                  }
                label: { $ref: "#/components/schemas/StageLabel" }
            example:
              startPoint: { lat: 47.26, lon: -0.077 }
              endPoint: { lat: 47.471, lon: -0.552 }
              label: On to Angers
      responses:
        "201": *edited
        "422":
          {
            description: "`validation_failed`, `invalid_id`, `id_taken`, `index_out_of_range` or `too_many_stages`.",
          }
  /trips/{tripId}/stages/{stageId}:
    parameters: &inStage
      - $ref: "#/components/parameters/TripId"
      - $ref: "#/components/parameters/StageId"
    patch:
      operationId: updateStage
      summary: Change a stage's label, distance or end points
      description: The neighbour that shares a moved end point moves with it.
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                label: { $ref: "#/components/schemas/StageLabel" }
                distance: { type: number, exclusiveMinimum: 0, description: In km. }
                startPoint: { $ref: "#/components/schemas/GeoPoint" }
                endPoint: { $ref: "#/components/schemas/GeoPoint" }
            example: { label: Past Chambord, distance: 58 }
      responses:
        "200": *edited
        "422":
          {
            description: "`validation_failed`, `distance_out_of_range`, `conflicting_fields` or `rest_day`.",
          }
    delete:
      operationId: deleteStage
      summary: Delete a stage
      description: The next riding stage takes over its distance and climb; for the last one, the previous does.
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      responses:
        "200": *edited
        "422": { description: "`last_stage`: a trip needs one riding stage." }
  /trips/{tripId}/stages/{stageId}/move:
    parameters: *inStage
    patch:
      operationId: moveStage
      summary: Move a stage to another day
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [toIndex]
              additionalProperties: false
              properties:
                toIndex:
                  {
                    type: integer,
                    minimum: 0,
                    description: "Its new index among the stages, from 0.",
                  }
            example: { toIndex: 1 }
      responses:
        "200": *edited
        "422": { description: "`validation_failed` or `index_out_of_range`." }
  /trips/{tripId}/stages/{stageId}/rest-day:
    parameters: *inStage
    post:
      operationId: addRestDay
      summary: Add a rest day after a stage
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      requestBody:
        content:
          application/json:
            schema:
              type: object
              additionalProperties: false
              properties:
                id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
            example: {}
      responses:
        "201": *edited
        "422":
          { description: "`validation_failed`, `invalid_id`, `id_taken` or `too_many_stages`." }
  /trips/{tripId}/stages/{stageId}/accommodation:
    parameters: *inStage
    patch:
      operationId: chooseAccommodation
      summary: Choose one of a stage's accommodations, or none
      description: The stage then ends there, and the next one starts there.
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [accommodationId]
              additionalProperties: false
              properties:
                accommodationId: { type: [string, "null"], format: uuid }
            example: { accommodationId: null }
      responses:
        "200": *edited
        "422": { description: "`validation_failed`, `unknown_accommodation` or `rest_day`." }
  /trips/{tripId}/stages/{stageId}/accommodations/manual:
    parameters: *inStage
    post:
      operationId: addManualAccommodation
      summary: Add an accommodation to a stage, and choose it
      description: Without a `point`, the `address` is geocoded, if the server has a geocoder.
      tags: [Trips]
      x-offline: *queueable
      parameters: *guarded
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
                name: { type: string, minLength: 1, maxLength: 200 }
                address: { type: string, minLength: 1, maxLength: 500 }
                point: { $ref: "#/components/schemas/GeoPoint" }
            example:
              name: Campsite by the river
              point: { lat: 47.59, lon: 1.34 }
      responses:
        "201": *edited
        "422":
          {
            description: "`validation_failed`, `point_required`, `address_not_found`, `geocoder_refused`, `invalid_id`, `id_taken` or `rest_day`.",
          }
  /trips/{tripId}/stages/{stageId}/poi-waypoint:
    parameters: *inStage
    post:
      operationId: addPoiWaypoint
      summary: Have a stage rerouted through a point
      description: A worker changes the stage's route, distance and climb. The version stays, and a `refreshed` event follows.
      tags: [Trips]
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [point]
              additionalProperties: false
              properties:
                point: { $ref: "#/components/schemas/GeoPoint" }
            example:
              point: { lat: 47.829, lon: 1.695 }
      responses:
        "202": { description: The reroute is queued. }
        "422": { description: "`validation_failed` or `rest_day`." }

components:
  parameters:
    TripId:
      name: tripId
      in: path
      required: true
      schema: { $ref: "kernel/common.yaml#/components/schemas/Id" }
      example: 01900000-0000-7000-8000-00000000b001
    StageId:
      name: stageId
      in: path
      required: true
      schema: { $ref: "kernel/common.yaml#/components/schemas/Id" }
      example: 01900000-0000-7000-8000-00000000b002

  schemas:
    GeoPoint:
      type: object
      required: [lat, lon]
      additionalProperties: false
      properties:
        lat: { type: number, minimum: -90, maximum: 90 }
        lon: { type: number, minimum: -180, maximum: 180 }
        ele: { type: number, minimum: -1000, maximum: 10000, description: Metres above sea level. }
    TripTitle: { type: string, minLength: 1, maxLength: 200 }
    TripDate: { type: [string, "null"], format: date }
    TripRole: { type: string, enum: [editor, viewer] }
    StageLabel: { type: [string, "null"], maxLength: 200 }
    MaxDistancePerDay:
      type: [number, "null"]
      minimum: 1
      maximum: 10000
      description: In km; 80 by default. It decides the number of days unless both dates are set.
    FatigueFactor:
      type: [number, "null"]
      minimum: 0.1
      maximum: 1
      description: Each day's target as a share of the one before; 0.9 by default.
    ElevationPenalty:
      type: [number, "null"]
      minimum: 1
      maximum: 1000000
      description: The metres of climb that cost as much as one km; 50 by default.
    Trip:
      type: object
      required:
        [
          id,
          version,
          ownerId,
          title,
          startDate,
          endDate,
          maxDistancePerDay,
          fatigueFactor,
          elevationPenalty,
          distance,
          elevation,
          isRecomputing,
          stages,
          members,
          createdAt,
          updatedAt,
        ]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        version: { $ref: "kernel/common.yaml#/components/schemas/Version" }
        ownerId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        title: { type: string }
        startDate: { $ref: "#/components/schemas/TripDate" }
        endDate: { $ref: "#/components/schemas/TripDate" }
        maxDistancePerDay: { type: number }
        fatigueFactor: { type: number }
        elevationPenalty: { type: number }
        distance: &distance { type: number, description: "In km, to the metre." }
        elevation: &elevation { type: number, description: Whole metres climbed. }
        isRecomputing: { type: boolean, description: A recompute is waiting for the worker. }
        stages: { type: array, items: { $ref: "#/components/schemas/Stage" } }
        members:
          type: array
          items:
            type: object
            required: [userId, role]
            additionalProperties: false
            properties:
              userId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
              role: { $ref: "#/components/schemas/TripRole" }
        createdAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        updatedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    Stage:
      type: object
      required:
        [
          id,
          dayNumber,
          date,
          label,
          distance,
          elevation,
          isRestDay,
          startPoint,
          endPoint,
          accommodations,
          accommodationId,
          weather,
        ]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        dayNumber: { type: integer, description: From 1. }
        date: { $ref: "#/components/schemas/TripDate" }
        label: { $ref: "#/components/schemas/StageLabel" }
        distance: *distance
        elevation: *elevation
        isRestDay: { type: boolean }
        startPoint: { $ref: "#/components/schemas/GeoPoint" }
        endPoint: { $ref: "#/components/schemas/GeoPoint" }
        accommodations: { type: array, items: { $ref: "#/components/schemas/Accommodation" } }
        accommodationId:
          { type: [string, "null"], format: uuid, description: The chosen one of `accommodations`. }
        weather: { $ref: "#/components/schemas/StageWeather" }
    Accommodation:
      type: object
      required: [id, name, address, point]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { type: string }
        address: { type: [string, "null"] }
        point: { $ref: "#/components/schemas/GeoPoint" }
    StageWeather:
      type: [object, "null"]
      description: The forecast for the stage's date at its end point.
      required:
        [date, point, weatherCode, temperatureMin, temperatureMax, precipitation, windSpeedMax]
      additionalProperties: false
      properties:
        date: { type: string, format: date }
        point: { $ref: "#/components/schemas/GeoPoint" }
        weatherCode: { type: number, description: The WMO code. }
        temperatureMin: { type: number, description: In °C. }
        temperatureMax: { type: number, description: In °C. }
        precipitation: { type: number, description: In mm. }
        windSpeedMax: { type: number, description: In km/h. }
    TripRoute:
      type: object
      required: [version, distance, elevation, points, gaps]
      additionalProperties: false
      properties:
        version: { $ref: "kernel/common.yaml#/components/schemas/Version" }
        distance: *distance
        elevation: *elevation
        points: { type: array, items: { $ref: "#/components/schemas/GeoPoint" } }
        gaps:
          type: array
          description: The index of each point that is not reached by riding from the point before.
          items: { type: integer }
