export { checkCardLimit, issue, normalCode, type Occasion, redeem, topUp } from './cards.js';
export { type BasketLine, priceBasket, priceLine } from './pricing.js';
export { priceReturn, takeBack } from './returns.js';
export { bookSale } from './sales.js';
