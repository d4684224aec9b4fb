import { useQuery, useRecord } from 'pawl/react';
import { normalCode } from '../../modules/retail/rules/index.js';
import { pawl } from '../pawl.js';
import { useCan } from '../session/rights.js';
import { DialogButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { FormDialog } from '../ui/dialog.js';
import { Field } from '../ui/fields.js';
import { Form, type Values } from '../ui/form.js';
import { inWords } from '../ui/format.js';
import { Pending } from '../ui/marks.js';
import { Rows, RowText } from '../ui/rows.js';
import type { Shop } from './money.js';
import { useCapped } from './use-capped.js';

const codeField = {
  label: 'Code',
  name: 'code',
  pattern: '[ \\-]*([A-Za-z0-9][ \\-]*){6,32}',
  maxLength: 64,
  required: true,
};

function IssueDialog({ shop: { legalEntityId, money } }: { shop: Shop }) {
  const book = useCapped();
  const isLimited = !useCan('cards:exceed-limit');
  const limit = useRecord(pawl, 'legalEntities', legalEntityId).data?.cardLimit ?? Infinity;
  function issue(values: Values) {
    const [code, balance] = [values.text('code'), money.fromMajor(values.number('balance'))];
    // Offline, the server would refuse it only after the customer has left with the card.
    if (isLimited && balance > limit)
      throw new Error(`A card of more than ${money.format(limit)} needs an admin.`);
    const call = pawl.POST('/cards', { body: { legalEntityId, type: 'gift', code, balance } });
    return book(call, `Issued a card of ${money.format(balance)}`);
  }
  return (
    <FormDialog title="Issue a gift card" submit="Issue" onSubmit={issue}>
      <Field {...codeField} hint="6 to 32 letters and digits" />
      <Field label="Value" name="balance" {...money.field} />
    </FormDialog>
  );
}

export function Cards({ shop }: { shop: Shop }) {
  const { legalEntityId, branchId, money } = shop;
  const cards = useQuery(pawl, 'cards', { where: { legalEntityId }, descending: true }).rows;
  const book = useCapped();

  function redeem(values: Values) {
    const code = normalCode(values.text('code'));
    const card = cards.find((card) => card.code === code);
    if (!card) throw new Error(`This till knows no card with the code ${code}.`);
    const amount = money.fromMajor(values.number('amount'));
    // The rule books a shortfall for a till that could not know. This one does know.
    if (amount > card.balance)
      throw new Error(`The card holds only ${money.format(card.balance)}.`);
    const params = { path: { cardId: card.id } };
    const call = pawl.POST('/cards/{cardId}/redemptions', { params, body: { branchId, amount } });
    return book(call, `Redeemed ${money.format(amount)}`);
  }

  return (
    <div className="columns">
      <Card
        title="Cards"
        actions={<DialogButton dialog={<IssueDialog shop={shop} />}>Issue a card</DialogButton>}
      >
        <Rows rows={cards} whenEmpty="No cards have been issued.">
          {(card) => (
            <>
              <RowText details={[inWords(card.type)]}>
                <code>{card.code}</code> <Pending row={card} />
              </RowText>
              <strong>{money.format(card.balance)}</strong>
            </>
          )}
        </Rows>
      </Card>
      <Card title="Redeem a card">
        <Form submit="Redeem" onSubmit={redeem}>
          <Field {...codeField} />
          <Field label="Amount" name="amount" {...money.field} />
        </Form>
      </Card>
    </div>
  );
}
