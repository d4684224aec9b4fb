Pet: { $ref: Pet.yaml }
User: { $ref: User.json }
