import type { Status } from 'pawl/offline';
import { useStatus } from 'pawl/react';
import { useEffect, useState } from 'react';
import { pawl } from '../pawl.js';
import { useOwnSession } from '../session/own-session.js';
import { PasswordField } from '../session/password-field.js';
import { Button, DialogButton } from '../ui/button.js';
import { FormDialog } from '../ui/dialog.js';
import { counted, formatTime } from '../ui/format.js';
import { useAttempt } from '../ui/toasts.js';

const urgentMinutes = 60;

/** The time of the lock is the server's. Only the countdown trusts this device's clock. */
function LockWarning({ locksAt }: { locksAt: string }) {
  const [nowMs, setNowMs] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNowMs(Date.now()), 15_000);
    return () => clearInterval(timer);
  }, []);
  const minutes = Math.ceil((Date.parse(locksAt) - nowMs) / 60_000);
  const urgent = minutes > 0 && minutes <= urgentMinutes;
  return (
    <p className="notice" data-tone={urgent ? 'bad' : 'warning'}>
      <span>
        <strong role={urgent ? 'alert' : undefined}>
          {urgent ? `This device locks in ${counted(minutes, 'minute')}.` : 'You can keep working.'}
        </strong>{' '}
        Without a sync by {formatTime(locksAt)}, the device wipes its data and locks. Unsent changes
        are kept for your next sign-in.
      </span>
    </p>
  );
}

/** `isUnknown` means that the server may have lost this device, and with it the key to its data. */
function SignInAgain({ email, isUnknown }: { email: string; isUnknown: boolean }) {
  const { signIn } = useOwnSession();
  const dialog = (
    <FormDialog
      title="Sign in"
      submit="Sign in"
      onSubmit={(v) => signIn(email, v.exact('password'))}
    >
      <PasswordField />
    </FormDialog>
  );
  return (
    <p className="notice" data-tone="warning">
      <span>
        {isUnknown
          ? 'The server no longer accepts this device. Sign in before it locks, and do not sign out, or your changes may be lost.'
          : 'Your sign-in has expired. Nothing is lost, but nothing syncs until you renew it.'}
      </span>
      <DialogButton dialog={dialog}>Sign in</DialogButton>
    </p>
  );
}

function LostChanges({ lost }: Pick<Status, 'lost'>) {
  const attempt = useAttempt();
  return (
    <p className="notice" data-tone="bad" role="alert">
      <span>
        <strong>
          {lost === 'unknown' ? 'Changes may be lost.' : `Lost: ${counted(lost, 'change')}.`}
        </strong>{' '}
        The server went back to an earlier state, and this device could not send everything again.
        Check your recent work.
      </span>
      <Button onClick={() => attempt(() => pawl.dismissLost())}>Dismiss</Button>
    </p>
  );
}

function UpdateRequired() {
  return (
    <p className="notice" data-tone="warning" role="alert">
      <span>
        <strong>This app needs an update.</strong> Your changes are still sent, but some of what you
        see is out of date or missing.
      </span>
    </p>
  );
}

export function Warnings() {
  const { state, locksAt, identity, storageError, problem, lost } = useStatus(pawl);
  const isUnknown = state === 'sign_in_needed' && problem?.code === 'unauthenticated';
  const cutOff = state === 'offline' || state === 'sign_in_needed';
  return (
    <>
      {state === 'sign_in_needed' && (
        <SignInAgain email={identity?.user.email ?? ''} isUnknown={isUnknown} />
      )}
      {state === 'update_required' && <UpdateRequired />}
      {lost !== 0 && <LostChanges lost={lost} />}
      {cutOff && !isUnknown && locksAt && <LockWarning locksAt={locksAt} />}
      {storageError && (
        <p className="notice" data-tone="bad" role="alert">
          Changes cannot be saved on this device. {storageError.message}
        </p>
      )}
    </>
  );
}
