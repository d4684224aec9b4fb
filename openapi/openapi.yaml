openapi: 3.1.0
info:
  title: Pawl
  version: 0.1.0
  description: |
    A REST API whose writes are safe when several people edit at once and when the network comes and goes.

    Press **Authorize** and paste a token: the one that the first start printed, or one from `POST /sessions`.
    The examples name the sample records, which `POST /sample-data` stores in any tenant.

    An operation with an `If-Match` field is guarded. Give it the `version` that you last read, in
    double quotes: `"1"`.
x-permissions:
  trips:use: Plan trips, and use those that are shared with you
  household:use: Use the household's lists, events, meals and rewards
  points:set: Set an item's points, and add, change or delete rewards
  till:use: Sell, take returns, and manage customers and cards
  cards:exceed-limit: Raise a card's balance above its legal entity's `cardLimit`
x-roles:
  member: [trips:use, household:use, points:set, till:use]
  child: [trips:use, household:use, pawl:users]
  cashier: [till:use]
# A till is shared, so it holds nothing of its user's household or trips.
x-device-scopes:
  legalEntityId: [till:use, cards:exceed-limit]
# Each file adds its tags, paths and components. The kernel's files in kernel/ are always included.
x-include:
  - trips.yaml
  - household.yaml
  - retail.yaml
