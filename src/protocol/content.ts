// Reads the types that `pawl generate` writes for requests and responses.

type JsonType = `${string}${'/' | '+'}json${'' | `;${string}`}`;

/** Some generators write the range of all types where they mean JSON. */
type JsonTypes<Content> = {
  [Type in keyof Content]: Type extends JsonType
    ? Type
    : Type extends '*/*'
      ? Content[Type] extends string
        ? never
        : Type
      : never;
}[keyof Content];

/** The JSON in a `content`, or `Other` if it has none. */
export type JsonOr<Content, Other> = [JsonTypes<Content>] extends [never]
  ? Other
  : Content[JsonTypes<Content>];

type Successful = 200 | 201 | 202 | 203 | 204 | 205 | 206 | 207 | 208 | 226;
type Redirect = 301 | 302 | 303 | 307 | 308;

type FirstOf<Keys, Candidates> = Candidates extends [infer Next, ...infer Rest]
  ? [Extract<Keys, Next>] extends [never]
    ? FirstOf<Keys, Rest>
    : Extract<Keys, Next>
  : never;

/** The keys of the responses that a handler may give. */
export type SuccessKeys<Responses> = keyof Responses &
  (FirstOf<keyof Responses, [Successful, '2XX', Redirect, 'default']> | Redirect);

/** The key of the one that it gives unless it names another. */
export type UsualKey<Responses> = keyof Responses &
  FirstOf<
    keyof Responses,
    [200, 201, 202, 203, 204, Successful, '2XX', 301, 302, 303, 307, 308, 'default']
  >;
