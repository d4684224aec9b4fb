import { addDays } from 'pawl/protocol';
import { type Handlers, list, mergePatch, read, write } from 'pawl/server';
import type { operations } from '../../../generated/schema.js';
import { events } from '../kinds.js';
import {
  cancelOccurrence,
  changesSeries,
  checkEvent,
  laterSeriesId,
  restoreOccurrence,
  splitSeries,
} from '../rules/events.js';
import type { Series } from '../rules/series.js';
import { type Count, countInTurns, datesIn } from './count.js';

const checked = <T extends Series>(event: T, count: Count | undefined) => ({
  ...event,
  lastDate: checkEvent(event, datesIn(count, event)),
});

const theEvent = ({ params }: { params: { eventId: string } }) => events.byId(params.eventId);

export const eventHandlers = {
  listEvents: list({ of: events }),

  getEvent: read({ record: ({ params }) => events.read(params.eventId) }),

  createEvent: write({
    locks: ({ body }) => events.create(body.id),
    prepareWhen: ({ body }) => /COUNT/i.test(body.rrule ?? ''),
    prepare: ({ body }) => countInTurns({ startTime: null, rrule: null, ...body }),
    apply: ({ body }, blank, { prepared }) =>
      checked(
        {
          notes: null,
          startTime: null,
          durationMinutes: 60,
          durationDays: 1,
          rrule: null,
          cancelledDates: [],
          ...body,
          ...blank,
        },
        prepared,
      ),
  }),

  updateEvent: write({
    locks: theEvent,
    prepareWhen: ({ body }) => changesSeries(body),
    prepare: ({ body }, event) => countInTurns(mergePatch(event, body)),
    apply({ body }, event, { prepared }) {
      const patched = mergePatch(event, body);
      return changesSeries(body) ? checked(patched, prepared) : patched;
    },
  }),

  deleteEvent: write({ locks: theEvent, apply: () => null }),

  cancelOccurrence: write({
    locks: theEvent,
    apply: ({ params }, event) => cancelOccurrence(event, params.date),
  }),

  restoreOccurrence: write({
    locks: theEvent,
    apply: ({ params }, event) => restoreOccurrence(event, params.date),
  }),

  splitSeries: write({
    locks: ({ params: { eventId, date } }) => ({
      event: events.byId(eventId),
      later: events.createOnce(laterSeriesId(eventId, date)),
    }),
    prepare: (_, { event }) => countInTurns(event),
    apply({ params: { date } }, { event, later }, { prepared }) {
      const split = splitSeries(event, date, !later, datesIn(prepared, event));
      if (!split) return {};
      // The later series ends where the whole one did, so it keeps its `lastDate`.
      return { event: { ...split.earlier, lastDate: addDays(date, -1) }, later: split.later };
    },
    respond: ({ params }, { event }) => ({
      earlier: events.present(event),
      laterId: laterSeriesId(event.id, params.date),
    }),
  }),
} satisfies Handlers<operations>;
