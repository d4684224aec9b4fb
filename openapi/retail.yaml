tags:
  - name: Retail
    description: A till's catalogue, customers, sales, returns, gift cards and store credit.

security: [{ bearer: [till:use] }]

paths:
  /legal-entities:
    get:
      operationId: listLegalEntities
      summary: List legal entities
      tags: [Retail]
      x-replica: { of: legalEntities, window: all, limit: 1000, scope: legalEntityId }
      x-list: { sort: [name], search: [name] }
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/LegalEntity" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createLegalEntity
      summary: Create a legal entity
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewLegalEntity" }
            example: { name: Cycles North, currency: EUR }
      responses:
        "201":
          description: The legal entity.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LegalEntity" }
  /legal-entities/{legalEntityId}:
    parameters:
      - {
          name: legalEntityId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d001,
        }
    get:
      operationId: getLegalEntity
      summary: Read a legal entity
      tags: [Retail]
      responses:
        "200":
          description: The legal entity.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LegalEntity" }
    patch:
      operationId: updateLegalEntity
      summary: Rename a legal entity, or change its card limit
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/LegalEntityPatch" }
            example: { name: Cycles West }
      responses:
        "200":
          description: The legal entity.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/LegalEntity" }

  /branches:
    get:
      operationId: listBranches
      summary: List branches
      tags: [Retail]
      x-replica: { of: branches, window: all, limit: 5000, scope: legalEntityId }
      x-list: { filter: [legalEntityId, retired], sort: [name], search: [name] }
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Branch" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createBranch
      summary: Create a branch
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewBranch" }
            example: { legalEntityId: 01900000-0000-7000-8000-00000000d001, name: Station }
      responses:
        "201":
          description: The branch.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Branch" }
  /branches/{branchId}:
    parameters:
      - {
          name: branchId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d002,
        }
    get:
      operationId: getBranch
      summary: Read a branch
      tags: [Retail]
      responses:
        "200":
          description: The branch.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Branch" }
    patch:
      operationId: updateBranch
      summary: Rename or retire a branch
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/BranchPatch" }
            example: { name: Old Harbour }
      responses:
        "200":
          description: The branch.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Branch" }

  /tax-rules:
    get:
      operationId: listTaxRules
      summary: List tax rules
      tags: [Retail]
      x-replica: { of: taxRules, window: all, limit: 1000, scope: legalEntityId }
      x-list: { filter: [legalEntityId, retired], sort: [name, ratePpm], search: [name] }
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/TaxRule" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createTaxRule
      summary: Create a tax rule
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewTaxRule" }
            example:
              {
                legalEntityId: 01900000-0000-7000-8000-00000000d001,
                name: Reduced VAT,
                ratePpm: 55000,
                included: true,
              }
      responses:
        "201":
          description: The tax rule.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TaxRule" }
  /tax-rules/{taxRuleId}:
    parameters:
      - {
          name: taxRuleId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d003,
        }
    get:
      operationId: getTaxRule
      summary: Read a tax rule
      tags: [Retail]
      responses:
        "200":
          description: The tax rule.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TaxRule" }
    patch:
      operationId: updateTaxRule
      summary: Change or retire a tax rule
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/TaxRulePatch" }
            example: { name: Standard VAT }
      responses:
        "200":
          description: The tax rule.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/TaxRule" }

  /products:
    get:
      operationId: listProducts
      summary: List products
      tags: [Retail]
      x-replica: { of: products, window: all, limit: 100000, scope: legalEntityId }
      x-list:
        filter: [legalEntityId, taxRuleId, sku, unitPrice, retired]
        sort: [name, sku, unitPrice]
        search: [name, sku]
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Product" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createProduct
      summary: Create a product
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewProduct" }
            example:
              legalEntityId: 01900000-0000-7000-8000-00000000d001
              taxRuleId: 01900000-0000-7000-8000-00000000d003
              name: Bell
              unitPrice: 900
      responses:
        "201":
          description: The product.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "422":
          {
            description: "`other_legal_entity`: a record that it names belongs to another legal entity.",
          }
  /products/{productId}:
    parameters:
      - {
          name: productId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d004,
        }
    get:
      operationId: getProduct
      summary: Read a product
      tags: [Retail]
      responses:
        "200":
          description: The product.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
    patch:
      operationId: updateProduct
      summary: Change, reprice or retire a product
      tags: [Retail]
      x-requires: [admin]
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/ProductPatch" }
            example: { sku: TUBE-700 }
      responses:
        "200":
          description: The product.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Product" }
        "422":
          {
            description: "`other_legal_entity`: a record that it names belongs to another legal entity.",
          }

  /customers:
    get:
      operationId: listCustomers
      summary: List customers
      tags: [Retail]
      x-replica: { of: customers, window: all, limit: 100000, scope: legalEntityId }
      x-list: { filter: [legalEntityId], sort: [name], search: [name, email, phone] }
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Customer" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createCustomer
      summary: Create a customer
      tags: [Retail]
      # As long as a sale's: a sale that names a customer whose create has expired would be blocked.
      x-offline: { kind: create, retention: 365d }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewCustomer" }
            example:
              {
                legalEntityId: 01900000-0000-7000-8000-00000000d001,
                name: Cycling club,
                email: club@example.com,
              }
      responses:
        "201":
          description: The customer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Customer" }
  /customers/{customerId}:
    parameters:
      - {
          name: customerId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d005,
        }
    get:
      operationId: getCustomer
      summary: Read a customer
      tags: [Retail]
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Customer" }
    patch:
      operationId: updateCustomer
      summary: Edit a customer
      tags: [Retail]
      description: A new `legalEntityId` moves the customer, which a scoped device cannot do. Sales and cards stay where they are.
      x-offline: { kind: guarded }
      parameters:
        - $ref: "kernel/common.yaml#/components/parameters/IfMatch"
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/CustomerPatch" }
            example: { notes: Prefers email. }
      responses:
        "200":
          description: The customer.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Customer" }

  /sales:
    get:
      operationId: listSales
      summary: List sales
      tags: [Retail]
      x-replica:
        { of: sales, window: { field: soldAt, age: 90d }, limit: 20000, scope: legalEntityId }
      x-list:
        filter: [legalEntityId, branchId, customerId, soldAt, total]
        sort: [soldAt, total]
      responses:
        "200":
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Sale" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createSale
      summary: Book a sale
      tags: [Retail]
      description: |
        The body is what the till charged, and is booked as it is. Where that differs from the
        current price, a `price_difference` review item is raised.
      x-offline:
        kind: create
        retention: 365d
        cap: { none: "A sale takes money in, and a till must go on selling through any outage." }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewSale" }
            example:
              legalEntityId: 01900000-0000-7000-8000-00000000d001
              branchId: 01900000-0000-7000-8000-00000000d002
              lines:
                - productId: 01900000-0000-7000-8000-00000000d004
                  taxRuleId: 01900000-0000-7000-8000-00000000d003
                  quantity: 2
                  unitPrice: 600
                  tax: 200
                  total: 1200
              total: 1200
      responses:
        "201":
          description: The sale.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sale" }
        "422": { description: "`other_legal_entity`, `total_mismatch` or `tax_above_total`." }
  /sales/{saleId}:
    parameters:
      - {
          name: saleId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d006,
        }
    get:
      operationId: getSale
      summary: Read a sale
      tags: [Retail]
      responses:
        "200":
          description: The sale.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Sale" }
  /sales/{saleId}/returns:
    parameters:
      - {
          name: saleId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d006,
        }
    post:
      operationId: createReturn
      summary: Take back goods of a sale
      tags: [Retail]
      description: At any branch of the sale's legal entity. The refund is cash, or goes onto the store credit `cardId`.
      x-offline: { kind: verdict, retention: 365d, cap: { count: 10, amount: 20000, window: 1h } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewReturn" }
            example:
              branchId: 01900000-0000-7000-8000-00000000d002
              lines: [{ line: 0, quantity: 1 }]
              amount: 600
      responses:
        "201":
          description: The return.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Return" }
        "422":
          {
            description: "`beyond_sold`, `unknown_line`, `repeated_line`, `refund_mismatch`, `not_store_credit`, `balance_limit` or `other_legal_entity`.",
          }
  /returns:
    get:
      operationId: listReturns
      summary: List returns
      tags: [Retail]
      x-replica:
        { of: returns, window: { field: returnedAt, age: 90d }, limit: 5000, scope: legalEntityId }
      x-list: { filter: [legalEntityId, saleId, branchId, returnedAt], sort: [returnedAt, amount] }
      responses:
        "200":
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Return" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /returns/{returnId}:
    parameters:
      - {
          name: returnId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d007,
        }
    get:
      operationId: getReturn
      summary: Read a return
      tags: [Retail]
      responses:
        "200":
          description: The return.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Return" }

  /cards:
    get:
      operationId: listCards
      summary: List gift cards and store credit, or find a card by its code
      tags: [Retail]
      x-replica:
        { of: cards, window: { field: inUseUntil, age: 90d }, limit: 100000, scope: legalEntityId }
      x-list: { filter: [legalEntityId, code, customerId, type, balance], sort: [balance] }
      responses:
        "200":
          description: A page, oldest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/Card" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
    post:
      operationId: createCard
      summary: Issue a gift card or store credit
      tags: [Retail]
      x-offline:
        {
          kind: create,
          retention: 365d,
          cap: { count: 10, amount: 25000, window: 1h, field: balance },
        }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewCard" }
            example:
              {
                legalEntityId: 01900000-0000-7000-8000-00000000d001,
                type: gift,
                code: GIFT-7K2M-9QXD,
                balance: 2500,
              }
      responses:
        "201":
          description: The card.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Card" }
        "422": { description: "`code_taken` or `other_legal_entity`." }
  /cards/{cardId}:
    parameters:
      - {
          name: cardId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d008,
        }
    get:
      operationId: getCard
      summary: Read a card
      tags: [Retail]
      responses:
        "200":
          description: The card.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/Card" }
  /cards/{cardId}/redemptions:
    parameters:
      - {
          name: cardId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d008,
        }
    post:
      operationId: redeemCard
      summary: Pay with a card
      tags: [Retail]
      description: |
        One that a device allowed offline, within its cap, is booked even if the balance has gone.
        What is missing is the entry's `shortfall`, and raises a `card_shortfall` review item.
      x-offline: { kind: verdict, retention: 365d, cap: { count: 20, amount: 20000, window: 1h } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewCardEntry" }
            example: { amount: 1200 }
      responses:
        "201":
          description: The entry in the card's ledger.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CardEntry" }
        "422": { description: "`insufficient_balance` or `other_legal_entity`." }
  /cards/{cardId}/top-ups:
    parameters:
      - {
          name: cardId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d008,
        }
    post:
      operationId: topUpCard
      summary: Add money to a card
      tags: [Retail]
      x-offline: { kind: verdict, retention: 365d, cap: { count: 10, amount: 25000, window: 1h } }
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/NewCardEntry" }
            example: { amount: 1000 }
      responses:
        "201":
          description: The entry in the card's ledger.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CardEntry" }
        "422": { description: "`balance_limit` or `other_legal_entity`." }
  /card-entries:
    get:
      operationId: listCardEntries
      summary: List the entries of the cards' ledger
      tags: [Retail]
      x-replica:
        { of: cardEntries, window: { field: madeAt, age: 30d }, limit: 10000, scope: legalEntityId }
      x-list: { filter: [legalEntityId, cardId, branchId, type, madeAt], sort: [madeAt] }
      responses:
        "200":
          description: A page, newest first.
          content:
            application/json:
              schema:
                type: object
                required: [items, nextCursor]
                properties:
                  items: { type: array, items: { $ref: "#/components/schemas/CardEntry" } }
                  nextCursor: { $ref: "kernel/common.yaml#/components/schemas/NextCursor" }
  /card-entries/{cardEntryId}:
    parameters:
      - {
          name: cardEntryId,
          in: path,
          required: true,
          schema: { $ref: "kernel/common.yaml#/components/schemas/Id" },
          example: 01900000-0000-7000-8000-00000000d008,
        }
    get:
      operationId: getCardEntry
      summary: Read a card entry
      tags: [Retail]
      responses:
        "200":
          description: The card entry.
          content:
            application/json:
              schema: { $ref: "#/components/schemas/CardEntry" }

components:
  schemas:
    Money:
      type: integer
      format: int64
      description: Whole minor units of the legal entity's currency.
      minimum: 0
      maximum: 100000000000
      x-money: true
    Currency:
      { type: string, pattern: "^[A-Z]{3}$", description: An ISO 4217 code. It never changes. }
    RetailName: { type: string, minLength: 1, maxLength: 200 }
    Retired:
      {
        type: boolean,
        description: "Tills no longer offer it. A sale that names it is still booked.",
      }
    TaxRatePpm:
      {
        type: integer,
        minimum: 0,
        maximum: 1000000,
        description: "Parts per million: 20 % is 200000.",
      }
    SaleQuantity: { type: integer, minimum: 1, maximum: 10000 }
    SaleLineIndex:
      { type: integer, minimum: 0, maximum: 199, description: "The index in the sale's `lines`." }
    CardType: { type: string, enum: [gift, store_credit] }
    CardCode:
      type: string
      description: 6 to 32 letters and digits. Case, spaces and hyphens do not count.
      x-code: true
      maxLength: 64
      pattern: "^[ -]*([A-Za-z0-9][ -]*){6,32}$"

    LegalEntity:
      type: object
      required: [id, legalEntityId, name, currency, cardLimit]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId:
          $ref: "kernel/common.yaml#/components/schemas/Id"
          description: The same as `id`, so that a device's scope narrows legal entities too.
        name: { $ref: "#/components/schemas/RetailName" }
        currency: { $ref: "#/components/schemas/Currency" }
        cardLimit: { $ref: "#/components/schemas/CardLimit" }
    CardLimit:
      type: integer
      minimum: 0
      maximum: 100000000000
      description: In minor units, and 50000 unless it is set. Raising a card's balance above it needs the permission `cards:exceed-limit`.
    NewLegalEntity:
      type: object
      required: [name, currency]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        name: { $ref: "#/components/schemas/RetailName" }
        currency: { $ref: "#/components/schemas/Currency" }
        cardLimit: { $ref: "#/components/schemas/CardLimit" }
    LegalEntityPatch:
      type: object
      additionalProperties: false
      properties:
        name: { $ref: "#/components/schemas/RetailName" }
        cardLimit: { $ref: "#/components/schemas/CardLimit" }

    Branch:
      type: object
      required: [id, legalEntityId, name, retired]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/RetailName" }
        retired: { $ref: "#/components/schemas/Retired" }
    NewBranch:
      type: object
      required: [legalEntityId, name]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        name: { $ref: "#/components/schemas/RetailName" }
    BranchPatch:
      type: object
      additionalProperties: false
      properties:
        name: { $ref: "#/components/schemas/RetailName" }
        retired: { $ref: "#/components/schemas/Retired" }

    TaxRule:
      type: object
      required: [id, legalEntityId, name, ratePpm, included, retired]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/RetailName" }
        ratePpm: { $ref: "#/components/schemas/TaxRatePpm" }
        included:
          { type: boolean, description: Prices include this tax. Otherwise it is added to them. }
        retired: { $ref: "#/components/schemas/Retired" }
    NewTaxRule:
      type: object
      required: [legalEntityId, name, ratePpm, included]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        name: { $ref: "#/components/schemas/RetailName" }
        ratePpm: { $ref: "#/components/schemas/TaxRatePpm" }
        included: { type: boolean }
    TaxRulePatch:
      type: object
      additionalProperties: false
      properties:
        name: { $ref: "#/components/schemas/RetailName" }
        ratePpm: { $ref: "#/components/schemas/TaxRatePpm" }
        included: { type: boolean }
        retired: { $ref: "#/components/schemas/Retired" }

    Product:
      type: object
      required: [id, legalEntityId, taxRuleId, name, sku, unitPrice, retired]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        taxRuleId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        name: { $ref: "#/components/schemas/RetailName" }
        sku: { type: [string, "null"], maxLength: 64 }
        unitPrice: { $ref: "#/components/schemas/Money" }
        retired: { $ref: "#/components/schemas/Retired" }
    NewProduct:
      type: object
      required: [legalEntityId, taxRuleId, name, unitPrice]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        taxRuleId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: taxRules }
        name: { $ref: "#/components/schemas/RetailName" }
        sku: { type: [string, "null"], maxLength: 64 }
        unitPrice: { $ref: "#/components/schemas/Money" }
    ProductPatch:
      type: object
      additionalProperties: false
      properties:
        taxRuleId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: taxRules }
        name: { $ref: "#/components/schemas/RetailName" }
        sku: { type: [string, "null"], maxLength: 64 }
        unitPrice: { $ref: "#/components/schemas/Money" }
        retired: { $ref: "#/components/schemas/Retired" }

    Customer:
      type: object
      required: [id, legalEntityId, version, name, email, phone, notes]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        version: { $ref: "kernel/common.yaml#/components/schemas/Version" }
        name: { $ref: "#/components/schemas/RetailName" }
        email: { type: [string, "null"], maxLength: 254 }
        phone: { type: [string, "null"], maxLength: 40 }
        notes: { type: [string, "null"], maxLength: 2000 }
    NewCustomer:
      type: object
      required: [legalEntityId, name]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        name: { $ref: "#/components/schemas/RetailName" }
        email: { type: [string, "null"], maxLength: 254 }
        phone: { type: [string, "null"], maxLength: 40 }
        notes: { type: [string, "null"], maxLength: 2000 }
    CustomerPatch:
      type: object
      additionalProperties: false
      properties:
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        name: { $ref: "#/components/schemas/RetailName" }
        email: { type: [string, "null"], maxLength: 254 }
        phone: { type: [string, "null"], maxLength: 40 }
        notes: { type: [string, "null"], maxLength: 2000 }

    Sale:
      type: object
      required: [id, legalEntityId, branchId, customerId, soldAt, lines, total]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        branchId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        customerId: { type: [string, "null"], format: uuid }
        soldAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        lines:
          {
            type: array,
            minItems: 1,
            maxItems: 200,
            items: { $ref: "#/components/schemas/SaleLine" },
          }
        total: { $ref: "#/components/schemas/Money" }
    SaleLine:
      type: object
      required: [productId, taxRuleId, quantity, unitPrice, tax, total, returned]
      properties:
        productId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        taxRuleId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        quantity: { $ref: "#/components/schemas/SaleQuantity" }
        unitPrice: { $ref: "#/components/schemas/Money" }
        tax: { $ref: "#/components/schemas/Money" }
        total:
          $ref: "#/components/schemas/Money"
          description: What the customer paid for the line, tax included.
        returned: { type: integer, description: How many have come back. }
    NewSale:
      type: object
      required: [legalEntityId, branchId, lines, total]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        branchId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: branches }
        customerId:
          type: [string, "null"]
          format: uuid
          x-ref: customers
          x-droppable: { review: sale_customer_missing }
          description: If the legal entity has no such customer, a device's sale is booked without one and reviewed. Any other is refused.
        lines:
          {
            type: array,
            minItems: 1,
            maxItems: 200,
            items: { $ref: "#/components/schemas/NewSaleLine" },
          }
        total:
          $ref: "#/components/schemas/Money"
          description: The sum of the lines.
    NewSaleLine:
      type: object
      required: [productId, taxRuleId, quantity, unitPrice, tax, total]
      additionalProperties: false
      properties:
        productId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: products }
        taxRuleId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: taxRules }
        quantity: { $ref: "#/components/schemas/SaleQuantity" }
        unitPrice: { $ref: "#/components/schemas/Money" }
        tax: { $ref: "#/components/schemas/Money" }
        total:
          $ref: "#/components/schemas/Money"
          description: What the customer paid for the line, tax included.

    Return:
      type: object
      required: [id, legalEntityId, saleId, branchId, cardId, returnedAt, lines, amount]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        saleId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        branchId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        cardId:
          {
            type: [string, "null"],
            format: uuid,
            description: The store credit that got the refund. Null for cash.,
          }
        returnedAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
        lines:
          {
            type: array,
            minItems: 1,
            maxItems: 200,
            items: { $ref: "#/components/schemas/ReturnLine" },
          }
        amount: { $ref: "#/components/schemas/Money" }
    ReturnLine:
      type: object
      required: [line, quantity, tax, amount]
      properties:
        line: { $ref: "#/components/schemas/SaleLineIndex" }
        quantity: { $ref: "#/components/schemas/SaleQuantity" }
        tax: { $ref: "#/components/schemas/Money" }
        amount:
          $ref: "#/components/schemas/Money"
          description: The refund for the line, tax included.
    NewReturn:
      type: object
      required: [branchId, lines, amount]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        branchId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: branches }
        cardId:
          {
            type: [string, "null"],
            format: uuid,
            x-ref: cards,
            description: Store credit for the refund. Without it the refund is cash.,
          }
        lines:
          {
            type: array,
            minItems: 1,
            maxItems: 200,
            items: { $ref: "#/components/schemas/NewReturnLine" },
          }
        amount:
          $ref: "#/components/schemas/Money"
          description: The refund, which must be what is due for the lines.
    NewReturnLine:
      type: object
      required: [line, quantity]
      additionalProperties: false
      properties:
        line: { $ref: "#/components/schemas/SaleLineIndex" }
        quantity: { $ref: "#/components/schemas/SaleQuantity" }

    Card:
      type: object
      required: [id, legalEntityId, type, code, customerId, balance, inUseUntil]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        type: { $ref: "#/components/schemas/CardType" }
        code: { $ref: "#/components/schemas/CardCode" }
        customerId: { type: [string, "null"], format: uuid }
        balance: { $ref: "#/components/schemas/Money" }
        inUseUntil:
          $ref: "kernel/common.yaml#/components/schemas/Instant"
          description: Since when it is empty. While it has a balance this is in the year 9999, so that it stays in replicas.
    NewCard:
      type: object
      required: [legalEntityId, type, code, balance]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id", x-ref: legalEntities }
        type: { $ref: "#/components/schemas/CardType" }
        code: { $ref: "#/components/schemas/CardCode" }
        customerId: { type: [string, "null"], format: uuid, x-ref: customers, x-droppable: true }
        balance: { $ref: "#/components/schemas/Money" }
    CardEntry:
      type: object
      required: [id, legalEntityId, cardId, branchId, type, amount, shortfall, balance, madeAt]
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        legalEntityId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        cardId: { $ref: "kernel/common.yaml#/components/schemas/Id" }
        branchId: { type: [string, "null"], format: uuid }
        type:
          type: string
          enum: [issue, top_up, refund, redemption]
          description: An issue has the id of its card, and a refund that of its return.
        amount: { $ref: "#/components/schemas/Money" }
        shortfall:
          $ref: "#/components/schemas/Money"
          description: The part of an offline redemption that the card no longer had.
        balance:
          $ref: "#/components/schemas/Money"
          description: The card's, after this entry.
        madeAt: { $ref: "kernel/common.yaml#/components/schemas/Instant" }
    NewCardEntry:
      type: object
      required: [amount]
      additionalProperties: false
      properties:
        id: { $ref: "kernel/common.yaml#/components/schemas/NewId" }
        branchId: { type: [string, "null"], format: uuid, x-ref: branches }
        amount:
          {
            allOf: [{ $ref: "#/components/schemas/Money" }],
            type: integer,
            minimum: 1,
            x-money: true,
          }
