openapi: 3.1.0
info: { title: Inspections, version: "1" }
x-include: [regions.yaml, sites.yaml, inspections.yaml]

x-permissions:
  regions:manage: See all regions, create them, and choose their members
  sites:write: Create and delete sites
  inspections:write: Create, answer and submit inspections
  inspections:approve: Approve or reopen a submitted inspection

# Owners and admins have every permission.
x-roles:
  supervisor: [inspector, sites:write, inspections:approve]
  inspector: [member, inspections:write]

components:
  schemas:
    Title: { type: string, minLength: 1, maxLength: 200 }
