import { createHmac, timingSafeEqual } from 'node:crypto';

export type Signer = ReturnType<typeof createSigner>;

/** Signs text that a client carries and hands back. `purpose` is signed too, but does not travel. */
export function createSigner(secret: string) {
  const mac = (purpose: string, text: string) =>
    createHmac('sha256', secret).update(`${purpose}\n${text}`).digest('base64url').slice(0, 22);
  return {
    sign: (purpose: string, text: string) => `${text}.${mac(purpose, text)}`,
    /** The text, if it was signed for this purpose. */
    verify(purpose: string, signed: string): string | undefined {
      const text = signed.slice(0, -23);
      const [sent, expected] = [Buffer.from(signed.slice(-22)), Buffer.from(mac(purpose, text))];
      return sent.length === expected.length && timingSafeEqual(sent, expected) ? text : undefined;
    },
  };
}
