import { addDays } from 'pawl/protocol';
import { weekdayOf } from '../../modules/household/rules/dates.js';
import {
  overrideId,
  type PlannedDay,
  weeklyMealId,
} from '../../modules/household/rules/meal-plan.js';
import type { Occurrence } from '../../modules/household/rules/occurrences.js';
import { pawl, type Row } from '../pawl.js';
import { DialogButton } from '../ui/button.js';
import { useDialog } from '../ui/dialog.js';
import { formatClock, formatDay } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Pending, PendingBadge } from '../ui/marks.js';
import { EventDialog, NewEventDialog } from './event-dialogs.js';
import { PlanDialog } from './plan-dialog.js';

type Shown = Occurrence & { event: Row<'events'> };

/** The instant at which a date begins on this device. */
export const midnightOf = (date: string) => new Date(`${date}T00:00`).toISOString();

function touches(date: string, { allDay, startsAt, endsAt, event, date: first }: Shown): boolean {
  if (allDay) return first <= date && date < addDays(first, event.durationDays);
  const [from, to] = [midnightOf(date), midnightOf(addDays(date, 1))];
  return startsAt < to && (startsAt >= from || endsAt > from);
}

interface Props {
  plan: PlannedDay;
  isToday: boolean;
  occurrences: readonly Shown[];
}

export function Day({ plan, isToday, occurrences }: Props) {
  const open = useDialog();
  const { date } = plan;
  const planIsPending =
    pawl.get('mealOverrides', overrideId(date)).pending ||
    pawl.get('weeklyMeals', weeklyMealId(weekdayOf(date))).pending;
  return (
    <li className="card day" aria-current={isToday && 'date'}>
      <header>
        <h3>{formatDay(date)}</h3>
        <IconButton
          icon="plus"
          label={`Add an event on ${formatDay(date)}`}
          onClick={() => open(<NewEventDialog date={date} />)}
        />
      </header>
      {occurrences
        .filter((occurrence) => touches(date, occurrence))
        .map(({ event, date, allDay, startsAt }) => (
          <DialogButton
            key={event.id + date}
            className="event"
            dialog={<EventDialog event={event} date={date} />}
          >
            <small>{allDay ? 'All day' : formatClock(startsAt)}</small> {event.title}{' '}
            <Pending row={event} />
          </DialogButton>
        ))}
      <DialogButton
        className={plan.mealName ? 'meal' : 'meal quiet'}
        dialog={<PlanDialog plan={plan} />}
      >
        <small>Meal</small> {plan.mealName ?? 'Not planned'}{' '}
        {plan.note && <small>{plan.note}</small>}
        {planIsPending && <PendingBadge />}
      </DialogButton>
    </li>
  );
}
