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

const checked = <T extends Series>(event: T) => ({ ...event, lastDate: checkEvent(event) });

const theEvent = ({ params }: { params: { eventId: string } }) => events.byId(params.eventId);

export const eventHandlers = {
  listEvents: list({ of: events }),

  getEvent: read({ record: ({ params }) => events.read(params.eventId) }),

  createEvent: write({
    locks: ({ body }) => events.create(body.id),
    apply: ({ body }, blank) =>
      checked({
        notes: null,
        startTime: null,
        durationMinutes: 60,
        durationDays: 1,
        rrule: null,
        cancelledDates: [],
        ...body,
        ...blank,
      }),
  }),

  updateEvent: write({
    locks: theEvent,
    apply({ body }, event) {
      const patched = mergePatch(event, body);
      return changesSeries(body) ? checked(patched) : patched;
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
    apply({ params: { date } }, { event, later }) {
      const split = splitSeries(event, date, !later);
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
