// Pure rules. The handlers and a device's effects both call them, so they agree.

import { notFound, violation } from 'pawl/protocol';
import type { components } from './generated/schema.js';

type Schemas = components['schemas'];
export type Question = Schemas['Question'];
type Checklist = Pick<Schemas['Inspection'], 'status' | 'questions'>;

export const allOf = (questions: readonly Question[] = []): Question[] =>
  questions.flatMap((question) => [question, ...allOf(question.followUps)]);

/** A follow-up needs an answer only if its question has failed. */
const unanswered = (questions: readonly Question[] = []): string[] =>
  questions.flatMap(({ key, answer, followUps }) => {
    if (!answer) return [key];
    return answer.result === 'fail' ? unanswered(followUps) : [];
  });

export function requireStatus({ status }: Checklist, needed: Checklist['status']): void {
  if (status !== needed)
    throw violation('wrong_status', `The inspection is ${status}, and must be ${needed}.`);
}

export function started(questions: Question[], inspectorId: string) {
  const keys = allOf(questions).map(({ key }) => key);
  if (new Set(keys).size < keys.length)
    throw violation('duplicate_key', 'Each question needs a key of its own.', '/questions');
  return { questions, inspectorId, status: 'open', approverId: null } as const;
}

export function answered<T extends Checklist>(
  inspection: T,
  key: string,
  answer: Schemas['Answer'],
): T {
  requireStatus(inspection, 'open');
  if (!allOf(inspection.questions).some((question) => question.key === key)) throw notFound();
  const update = (question: Question): Question => {
    if (question.key === key) return { ...question, answer };
    const { followUps } = question;
    return followUps ? { ...question, followUps: followUps.map(update) } : question;
  };
  return { ...inspection, questions: inspection.questions.map(update) };
}

export function submitted<T extends Checklist>(inspection: T): T {
  requireStatus(inspection, 'open');
  const missing = unanswered(inspection.questions);
  if (missing.length > 0)
    throw violation('unanswered', `Answer these first: ${missing.slice(0, 20).join(', ')}.`);
  return { ...inspection, status: 'submitted' };
}
