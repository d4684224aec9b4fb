import { useQuery } from 'pawl/react';
import { useState } from 'react';
import type { BasketLine } from '../../modules/retail/rules/index.js';
import { pawl, type Row } from '../pawl.js';
import { useIsAdmin } from '../session/rights.js';
import { Button, DialogButton } from '../ui/button.js';
import { Card } from '../ui/card.js';
import { Field } from '../ui/fields.js';
import { useKeptState } from '../ui/kept-state.js';
import { Basket } from './basket.js';
import type { Shop } from './money.js';
import { ProductDialog } from './product-dialog.js';

const mostTiles = 24;

export function Sell({ shop }: { shop: Shop }) {
  // A line keeps the product as it was rung up, so a price that arrives meanwhile changes no total.
  const [basket = [], setBasket] = useKeptState<BasketLine[]>(`basket/${shop.legalEntityId}`);
  const where = { legalEntityId: shop.legalEntityId, retired: false };
  const products = useQuery(pawl, 'products', { where, sort: 'name' }).rows;
  const isAdmin = useIsAdmin();
  const [search, setSearch] = useState('');
  const wanted = search.trim().toLowerCase();
  const found = products.filter(({ name, sku }) =>
    `${name} ${sku ?? ''}`.toLowerCase().includes(wanted),
  );

  function add(product: Row<'products'>, more: number) {
    const isNew = !basket.some((line) => line.product.id === product.id);
    const lines = isNew ? [...basket, { product, quantity: 0 }] : basket;
    setBasket(
      lines
        .map((line) =>
          line.product.id === product.id ? { ...line, quantity: line.quantity + more } : line,
        )
        .filter(({ quantity }) => quantity > 0),
    );
  }

  return (
    <div className="columns">
      <Card
        title="Products"
        actions={
          isAdmin && <DialogButton dialog={<ProductDialog shop={shop} />}>New product</DialogButton>
        }
      >
        <Field
          label="Search"
          type="search"
          autoComplete="off"
          value={search}
          onChange={(event) => setSearch(event.target.value)}
        />
        <div className="tiles">
          {found.slice(0, mostTiles).map((product) => (
            <Button key={product.id} onClick={() => add(product, 1)}>
              {product.name} <small>{shop.money.format(product.unitPrice)}</small>
            </Button>
          ))}
        </div>
        {found.length === 0 && <p className="quiet">No product found.</p>}
        {found.length > mostTiles && <p className="quiet">Search to see the others.</p>}
      </Card>
      <Basket shop={shop} basket={basket} onAdd={add} onSold={() => setBasket([])} />
    </div>
  );
}
