import { createOfflineClient, indexedDbStorage, patchOf, type RefusedWriteOf } from 'pawl/offline';
import { effects } from '../api/effects.js';
import { type Api, contract } from '../api/generated/contract.js';
import type { Question } from '../api/questions.js';
import { button, byId, element, showProblem, valuesOf } from './dom.js';

type Inspection = Api['replicas']['inspections'];

const baseUrl = document.querySelector<HTMLMetaElement>('meta[name=api]')?.content ?? '';
const pawl = createOfflineClient({ baseUrl, contract, effects, storage: indexedDbStorage() });

const signIn = byId<HTMLFormElement>('sign-in');
const details = byId<HTMLFormElement>('details');

/** The inspection as the form's inputs first showed it. A refresh must not replace it. */
let seen: Inspection | undefined;

function open(inspection: Inspection | undefined): void {
  seen = inspection;
  for (const name of ['title', 'dueOn'] as const)
    (details.elements.namedItem(name) as HTMLInputElement).value = inspection?.[name] ?? '';
  render();
}

const editOf = (seen: Inspection) => ({
  ...patchOf(seen, valuesOf<'title' | 'dueOn'>(details)),
  seen,
});

details.oninput = () => {
  if (!seen) return;
  const params = { inspectionId: seen.id };
  showProblem(pawl.check('updateInspection', { params, body: editOf(seen) }));
};

details.onsubmit = async (event) => {
  event.preventDefault();
  if (!seen) return;
  const params = { path: { inspectionId: seen.id } };
  const { error } = await pawl.PATCH('/inspections/{inspectionId}', { params, body: editOf(seen) });
  showProblem(error);
  if (!error) open(undefined);
};

signIn.onsubmit = async (event) => {
  event.preventDefault();
  const { error } = await pawl.signIn(valuesOf<'email' | 'password'>(signIn));
  showProblem(error);
  if (!error) signIn.reset();
};

function questionItem(inspectionId: string, { key, text, answer, followUps = [] }: Question): Node {
  const answers = (['pass', 'fail'] as const).map((result) =>
    button(result, () =>
      pawl.PUT('/inspections/{inspectionId}/answers/{key}', {
        params: { path: { inspectionId, key } },
        body: { result },
      }),
    ),
  );
  const due = answer?.result === 'fail' ? followUps : [];
  const inner = element('ul', ...due.map((one) => questionItem(inspectionId, one)));
  return element('li', `${text} (${answer?.result ?? 'unanswered'}) `, ...answers, inner);
}

function checklistOf(inspection: Inspection): Node[] {
  const { id: inspectionId, questions } = inspection;
  const params = { path: { inspectionId }, header: { 'If-Match': pawl.tagOf(inspection) } };
  return [
    element('ul', ...questions.map((one) => questionItem(inspectionId, one))),
    button('Submit', () => pawl.POST('/inspections/{inspectionId}/submit', { params })),
  ];
}

function refusalItem(write: RefusedWriteOf<Api>): Node {
  const { conflicts, detail } = write.problem;
  const dismiss = (text: string) => button(text, () => pawl.dismiss(write.mutationId));
  if (write.operationId !== 'updateInspection' || !conflicts || !write.current)
    return element('li', `Not saved: ${detail} `, dismiss('Dismiss'));
  const texts = conflicts.map(
    ({ yours, theirs }) => `You wrote “${yours}”, they wrote “${theirs}”. `,
  );
  // The user decides on the values in this text. If those have changed again, so does the conflict.
  const shown = conflicts.map(({ pointer, theirs }) => [pointer.slice(1), theirs]);
  const body = { ...write.body, seen: { ...write.body.seen, ...Object.fromEntries(shown) } };
  const keepMine = button('Keep mine', () => pawl.resubmit(write.mutationId, { body }));
  return element('li', ...texts, keepMine, dismiss('Discard my edit'));
}

function render(): void {
  const { state, pending } = pawl.status();
  const current = seen && pawl.get('inspections', seen.id).data;
  // It is gone, or the device has locked.
  if (seen && !current) {
    open(undefined);
    return;
  }
  byId('status').textContent = `${state}, ${pending} unsent`;
  signIn.hidden = state !== 'locked' && state !== 'sign_in_needed';
  details.hidden = current?.status !== 'open';
  byId('refusals').replaceChildren(...pawl.refused().map(refusalItem));
  const { rows } = pawl.query('inspections', { sort: 'dueOn' });
  byId('inspections').replaceChildren(
    ...rows.map((row) =>
      element(
        'li',
        button(row.title, () => open(row)),
        ` due ${row.dueOn}, ${row.status}`,
      ),
    ),
  );
  byId('checklist').replaceChildren(...(current?.status === 'open' ? checklistOf(current) : []));
}

pawl.subscribe(render);
