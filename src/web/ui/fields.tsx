import { type ComponentProps, type ReactNode, useId } from 'react';

interface Labelled {
  label: string;
  hint?: ReactNode;
}

type Links = { id: string; 'aria-describedby'?: string };

function Frame({ label, hint, children }: Labelled & { children(links: Links): ReactNode }) {
  const id = useId();
  return (
    <div className="field">
      <label htmlFor={id}>{label}</label>
      {children({ id, 'aria-describedby': hint ? `${id}-hint` : undefined })}
      {hint && <small id={`${id}-hint`}>{hint}</small>}
    </div>
  );
}

/** The client checks a write when it is saved. With the contract's limits, a field also guides the typing. */
export function Field({ label, hint, ...input }: Labelled & ComponentProps<'input'>) {
  const notBlank = input.required && !input.type ? '.*\\S.*' : undefined;
  return (
    <Frame label={label} hint={hint}>
      {(links) => <input pattern={notBlank} {...links} {...input} />}
    </Frame>
  );
}

export const TextArea = ({ label, hint, ...area }: Labelled & ComponentProps<'textarea'>) => (
  <Frame label={label} hint={hint}>
    {(links) => <textarea rows={3} {...links} {...area} />}
  </Frame>
);

type Options = readonly (readonly [value: string, text: string])[];

export const Select = ({
  label,
  hint,
  options,
  ...select
}: Labelled & ComponentProps<'select'> & { options: Options }) => (
  <Frame label={label} hint={hint}>
    {(links) => (
      <select {...links} {...select}>
        {options.map(([value, text]) => (
          <option key={value} value={value}>
            {text}
          </option>
        ))}
      </select>
    )}
  </Frame>
);

export const Check = ({ label, ...input }: Labelled & ComponentProps<'input'>) => (
  <label className="check">
    <input type="checkbox" {...input} />
    {label}
  </label>
);
