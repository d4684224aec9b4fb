import { type Handlers, list, mergePatch, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { items, meals } from '../kinds.js';
import { shoppingLines } from '../rules/shopping.js';

export const mealHandlers = {
  listMeals: list({ of: meals }),

  getMeal: read({ record: ({ params }) => meals.read(params.mealId) }),

  createMeal: write({
    locks: ({ body }) => meals.create(body.id),
    apply: ({ body }, blank) => ({ notes: null, ingredients: [], ...body, ...blank }),
  }),

  updateMeal: write({
    locks: ({ params }) => meals.byId(params.mealId),
    apply: ({ body }, meal) => mergePatch(meal, body),
  }),

  deleteMeal: write({
    locks: ({ params }) => meals.byId(params.mealId),
    apply: () => null,
  }),

  shopForMeal: write({
    locks: ({ params }) => ({ meal: meals.read(params.mealId) }),
    thenLocks: ({ body }, { meal }) => ({
      blanks: shoppingLines(meal, body).map(({ id }) => items.createOnce(id)),
    }),
    apply: ({ body }, { meal, blanks }) => ({
      blanks: shoppingLines(meal, body).map((line, index) => {
        const blank = blanks[index];
        return blank && { ...blank, ...line };
      }),
    }),
    respond: ({ body }, { meal }) => ({ itemIds: shoppingLines(meal, body).map(({ id }) => id) }),
  }),
} satisfies Handlers<operations>;
