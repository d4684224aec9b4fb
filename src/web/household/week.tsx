import { addDays } from 'pawl/protocol';
import { useQuery } from 'pawl/react';
import { useMemo, useState } from 'react';
import { mondayOf } from '../../modules/household/rules/dates.js';
import { resolvePlan } from '../../modules/household/rules/meal-plan.js';
import { byStart, occurrencesIn } from '../../modules/household/rules/occurrences.js';
import { pawl } from '../pawl.js';
import { Button } from '../ui/button.js';
import { formatDate, localTime } from '../ui/format.js';
import { IconButton } from '../ui/icon.js';
import { Toolbar } from '../ui/toolbar.js';
import { Day, midnightOf } from './day.js';

export function Week() {
  const today = localTime(new Date()).slice(0, 10);
  const [from, setFrom] = useState(mondayOf(today));
  const to = addDays(from, 7);
  const events = useQuery(pawl, 'events');
  const meals = useQuery(pawl, 'meals');
  const weekly = useQuery(pawl, 'weeklyMeals');
  const overrides = useQuery(pawl, 'mealOverrides');

  // The server's own rules run here on the replicas, so the week needs no connection.
  const days = resolvePlan(
    { meals: meals.rows, weeklyMeals: weekly.rows, overrides: overrides.rows },
    { from, to },
  );
  const occurrences = useMemo(() => {
    const expand = occurrencesIn({ from: midnightOf(from), to: midnightOf(to) });
    return events.rows
      .flatMap((event) => expand(event).map((found) => ({ ...found, event })))
      .sort(byStart);
  }, [events.rows, from, to]);

  return (
    <>
      <Toolbar reads={[events, meals, weekly, overrides]}>
        <div className="row-actions">
          <IconButton
            icon="left"
            label="Previous week"
            onClick={() => setFrom(addDays(from, -7))}
          />
          <IconButton icon="right" label="Next week" onClick={() => setFrom(to)} />
        </div>
        <h2 aria-live="polite">
          {formatDate(from)} to {formatDate(addDays(to, -1))}
        </h2>
        <Button onClick={() => setFrom(mondayOf(today))}>Today</Button>
      </Toolbar>
      <ol className="week">
        {days.map((plan) => (
          <Day
            key={plan.date}
            plan={plan}
            isToday={plan.date === today}
            occurrences={occurrences}
          />
        ))}
      </ol>
    </>
  );
}
