import * as fc from 'fast-check';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { readGpx } from '../../src/modules/trips/gpx/read-gpx.js';
import { writeGpx } from '../../src/modules/trips/gpx/write-gpx.js';
import { at, eastward, gpx, plan, routePoints, trkpt, trkseg } from './routes.js';

async function* pieces(text, size) {
  const bytes = Buffer.from(text);
  for (let from = 0; from < bytes.length; from += size) yield bytes.subarray(from, from + size);
}
const read = (text, size = 1e6) => readGpx(pieces(text, size));

async function summary(text, size = 1e6) {
  const { name, line } = await read(text, size);
  return { name, km: line.span[1] / 1000, climb: line.climbM };
}

const ride = eastward(10, { points: 3, eleAt: (km) => km * 10 });
const track = `<trk><name>Côte 🚲</name>${trkseg(ride)}</trk>`;
const route = (points) => `<rte>${points.map((one) => trkpt(one, 'rtept')).join('')}</rte>`;
const clean = gpx(track);

describe('reading', () => {
  it.each([
    ['a clean file', clean],
    ['a byte order mark', `\ufeff${clean}`],
    ['UTF-16', Buffer.from(`\ufeff${clean.replace('UTF-8', 'UTF-16')}`, 'utf16le')],
    ['UTF-8 that says it is UTF-16', clean.replace('UTF-8', 'utf-16')],
    [
      'Latin-1',
      Buffer.from(clean.replace('UTF-8', 'ISO-8859-1').replace('🚲', '&#x1F6B2;'), 'latin1'),
    ],
    ['a blank line first', `\n${clean}`],
    ['CRLF', clean.replaceAll('\n', '\r\n')],
    ['a prefix', clean.replace(/<(\/?)(?=\w)/g, '<$1g:').replace('xmlns=', 'xmlns:g=')],
    ['no namespace', clean.replace(/ xmlns="[^"]+"/, '')],
    ['GPX 1.0', clean.replace('1/1', '1/0').replace('"1.1"', '"1.0"')],
    ['CDATA and spaces', clean.replace(/<(ele|name)>([^<]+)/g, '<$1>\n <![CDATA[$2]]> ')],
    ['an empty segment', clean.replace('<trkseg>', '<trkseg/><trkseg>')],
    ['the same ride as a route too', gpx(route(ride) + track)],
    ['an unknown elevation', clean.replace('<ele>50<', '<ele>-32768<')],
    ['an empty elevation', clean.replace('<ele>50</ele>', '<ele/>')],
    [
      "an extension's own elements",
      clean
        .replace('<trk>', '<trk><x:name>No</x:name><extensions><name>No</name></extensions>')
        .replace('</ele>', '</ele><x:ele>900</x:ele><extensions><ele>900</ele></extensions>'),
    ],
  ])('gives the same ride for %s', async (_, text) => {
    const expected = { name: 'Côte 🚲', km: 10, climb: 100 };
    expect(await summary(text)).toEqual(expected);
    expect(await summary(text, 1)).toEqual(expected);
  });

  it('takes the route when no track has points', async () => {
    const text = gpx(`<trk><trkseg/></trk>${route([at(0), at(7)])}`);
    expect(await summary(text)).toEqual({ name: undefined, km: 7, climb: 0 });
  });

  it('adds neither distance nor climb for a gap', async () => {
    const later = [50, 55].map((km) => ({ ...at(km), ele: 900 }));
    expect(await summary(gpx(`${track}<trk>${trkseg(later)}</trk>`))).toMatchObject({
      km: 15,
      climb: 100,
    });
  });

  it.each([
    ['JSON', '{"route": []}', /not XML/],
    ['nothing', '', /is empty/],
    ['KML', '<kml/>', /not GPX: its root is "kml"/],
    ['a cut-off file', clean.slice(0, -40), /cut off/],
    ['a bare ampersand', clean.replace('Côte', 'B&B'), /line 3 has a bare &/],
    ['a wrong end tag', clean.replace('</trkseg>', ''), /malformed/],
    ['a latitude of 91', clean.replace('lat="0"', 'lat="91"'), /^Line 4: .*lat is "91"/],
    ['an empty latitude', clean.replace('lat="0"', 'lat=""'), /^Line 4: .*lat is ""/],
    ['no longitude', clean.replace(' lon="0"', ''), /lon is missing/],
    ['a decimal comma', clean.replace('<ele>50', '<ele>50,5'), /^Line 5: .*"50,5" is not a number/],
    ['waypoints only', gpx(trkpt(at(0), 'wpt') + trkpt(at(1), 'wpt')), /has no route.*Waypoints/],
    ['one point', gpx(route([at(0)])), /has no route/],
    ['deep nesting', gpx('<a>'.repeat(40)), /nested more than 32/],
    ['an endless tag', gpx(`<a b="${'x'.repeat(2 ** 21)}"/>`), /longer than 1 MB/],
    [
      'an entity',
      '<!DOCTYPE gpx [<!ENTITY a "b">]><gpx><name>&a;</name></gpx>',
      /undefined entity/,
    ],
  ])('refuses %s', async (_, text, detail) => {
    const problem = { status: 422, detail: expect.stringMatching(detail) };
    await expect(read(text)).rejects.toMatchObject({ problem });
  });

  it('lets other work run, even when the file comes in one piece', async () => {
    // On this clock every slice uses up the time budget, however fast the machine is.
    let nowMs = 0;
    const clock = vi.spyOn(performance, 'now').mockImplementation(() => (nowMs += 100));
    onTestFinished(() => clock.mockRestore());
    let pauses = 0;
    let timer = setImmediate(function count() {
      pauses++;
      timer = setImmediate(count);
    });
    await read(gpx(`<trk>${trkseg(eastward(100, { points: 20_000 }))}</trk>`), 1e9);
    clearImmediate(timer);
    expect(pauses).toBeGreaterThan(10);
  });
});

describe('writing', () => {
  const exported = (title, { stages, tape }) =>
    [...writeGpx({ title, stages }, routePoints(tape, stages))].join('');

  it('keeps markup as text, and drops what XML forbids', async () => {
    const text = exported('<b>&amp; ]]>\u0007\uffff\ud800 🚲', plan(ride));
    expect((await read(text)).name).toBe('<b>&amp; ]]> 🚲');
  });

  it('writes no exponent', () => {
    expect(exported('Null Island', plan([{ lat: 1e-7, lon: 0 }, at(1)]))).not.toMatch(/\de-/);
  });

  it('gives back the segments and points that were read', async () => {
    const point = fc.record({ lat: fc.nat(900), lon: fc.nat(900), ele: fc.nat(300) });
    const segments = fc.array(fc.array(point, { minLength: 2 }), { minLength: 1, maxLength: 4 });
    const property = fc.property(segments, async (drawn) => {
      const apart = drawn.map((points, index) =>
        points.map(({ lat, lon, ele }) => ({ lat: index + lat / 1000, lon: lon / 1000, ele })),
      );
      const text = apart.map(trkseg).join('\n');
      const { line } = await read(gpx(`<trk>${text}</trk>`));
      expect(exported('Trip', plan(line))).toContain(text);
    });
    await fc.assert(property, { seed: 3, numRuns: 50 });
  });
});
