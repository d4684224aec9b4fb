/** JSON has no `undefined`, so this text stands for it. */
const absent = '(undefined)';

const revive = (value) => {
  if (value === absent) return undefined;
  if (Array.isArray(value)) return value.map(revive);
  if (!value || typeof value !== 'object') return value;
  return Object.fromEntries(Object.entries(value).map(([key, part]) => [key, revive(part)]));
};

/** Runs in the page. */
async function outcomeOf(work, absent) {
  try {
    return JSON.stringify({ value: await work() }, (_, part) =>
      part === undefined ? absent : part,
    );
  } catch (error) {
    return JSON.stringify({ error: `${error}\n${error?.stack}` });
  }
}

/**
 * The few calls of a Playwright context that the scenarios use, on top of a driver's tabs.
 * A tab has `goto`, `reload`, `close`, and `run`, which gives the text that an expression resolves to.
 */
export function contextOf(openTab, errors) {
  const pages = new Set();

  async function newPage() {
    const tab = await openTab();
    async function evaluate(work, given) {
      const call = typeof work === 'string' ? work : `(${work})(${JSON.stringify(given) ?? ''})`;
      const outcome = await tab.run(`(${outcomeOf})(() => (${call}), '${absent}')`);
      const { value, error } = JSON.parse(outcome);
      if (error) throw new Error(`In the page: ${error}`);
      return revive(value);
    }
    const takeErrors = async () => errors.push(...(await evaluate(() => app.errors.splice(0))));
    const page = {
      evaluate,
      takeErrors,
      goto: tab.goto,
      reload: () => takeErrors().then(tab.reload),
      async close() {
        pages.delete(page);
        await takeErrors().then(tab.close);
      },
    };
    pages.add(page);
    return page;
  }

  return { newPage, takeErrors: () => Promise.all([...pages].map((page) => page.takeErrors())) };
}
