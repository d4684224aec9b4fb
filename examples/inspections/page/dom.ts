import type { Problem } from 'pawl/offline';

export const byId = <T = HTMLElement>(id: string) => document.getElementById(id) as T;

/** Strings become text nodes, so a user's text is never read as markup. */
export function element(tag: string, ...children: (Node | string)[]): HTMLElement {
  const made = document.createElement(tag);
  made.append(...children);
  return made;
}

export function showProblem(problem: Problem | undefined): void {
  byId('problem').textContent = problem?.detail ?? '';
}

/** Shows the problem of the call that `onClick` makes, if it has one. */
export function button(text: string, onClick: () => unknown): HTMLElement {
  const made = element('button', text);
  made.onclick = async () => showProblem(((await onClick()) as { error?: Problem })?.error);
  return made;
}

export const valuesOf = <Name extends string>(form: HTMLFormElement) =>
  Object.fromEntries(new FormData(form)) as Record<Name, string>;
