import { violation } from 'pawl/protocol';
import { isPosition, type Point } from '../rules/sphere.js';
import { askService, dig, type ServiceOptions, ServiceRefusal } from './ask-service.js';

/** The best match for an address, from a Nominatim-compatible service. */
export async function geocode(
  options: ServiceOptions | undefined,
  address: string,
): Promise<Point> {
  if (!address.trim()) {
    throw violation(
      'point_required',
      'The address is blank. Give an address or a point.',
      '/point',
    );
  }
  if (!options) {
    const detail = 'This server has no geocoder, so an address needs a point as well.';
    throw violation('point_required', detail, '/point');
  }
  const place = await askService(options, {
    service: 'geocoder',
    path: '/search',
    query: { q: address, format: 'jsonv2', limit: '1' },
    read: readPlace,
  }).catch((error) => {
    if (!(error instanceof ServiceRefusal)) throw error;
    const detail = `${error.message} Give a point with the address.`;
    throw violation('geocoder_refused', detail, '/address');
  });
  if (place) return place;
  const detail = 'The geocoder does not know this address. Correct it, or give a point.';
  throw violation('address_not_found', detail, '/address');
}

function readPlace(body: unknown, status: number): Point | null | undefined {
  if (status !== 200 || !Array.isArray(body)) return undefined;
  if (body.length === 0) return null;
  // Nominatim sends coordinates as strings.
  const degrees = (key: string) => Number.parseFloat(String(dig(body, 0, key)));
  const [lat, lon] = [degrees('lat'), degrees('lon')];
  return isPosition(lat, lon) ? { lat, lon } : undefined;
}
