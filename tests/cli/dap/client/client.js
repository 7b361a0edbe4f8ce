// @ts-check
// Drives `wavestep dap` with the protocol's own test client. Usage: node client.js WAVESTEP
const assert = require('node:assert/strict');
const { test } = require('node:test');
const { DebugClient } = require('@vscode/debugadapter-testsupport');

const program = require('node:path').join(__dirname, 'steps.cl');

/** @param {string} name @param {(client: DebugClient) => Promise<void>} body */
function session(name, body) {
  test(name, async () => {
    const client = new DebugClient(process.argv[2], 'dap', 'wavestep');
    client.defaultTimeout = 60000;
    await client.start();
    await body(client).finally(() => client.stop());
  });
}

/** Two waves of four lanes. @param {number} rounds @param {number} length of `out` */
const launch = (rounds, length = 8) => ({
  program,
  args: ['--wave=4', '--global=8', `--arg=rounds=${rounds}`, `--arg=out={count: ${length}}`],
});

/** The top frame at the stop that `request` leads to.
 * @param {DebugClient} client @param {string} reason @param {number} line @param {Promise<unknown>} request */
async function stopsAt(client, reason, line, request) {
  const [trace] = await Promise.all([client.assertStoppedLocation(reason, { line }), request]);
  return trace.body.stackFrames[0];
}

/** @param {DebugClient} client @param {number} variablesReference */
const variables = async (client, variablesReference) =>
  (await client.variablesRequest({ variablesReference })).body.variables;

session('waves are threads, and variables expand into lanes', async (client) => {
  const [, , trace] = await client.hitBreakpoint(launch(2), { path: program, line: 12 });
  assert.deepEqual((await client.threadsRequest()).body.threads.map((t) => t.id), [1, 2]);
  const frame = trace.body.stackFrames[0];
  const [locals] = (await client.scopesRequest({ frameId: frame.id })).body.scopes;
  const sum = (await variables(client, locals.variablesReference)).find((v) => v.name === 'sum');
  const lanes = await variables(client, sum?.variablesReference ?? 0);
  assert.deepEqual(lanes.map((v) => v.value), ['1', '5', '13', '25']);
  const evaluate = (expression = '') => client.evaluateRequest({ expression, frameId: frame.id, context: 'repl' });
  assert.equal((await evaluate('sum > 9')).body.result, '0-1: false | 2-3: true');
  assert.match((await evaluate('why sum')).body.result, /Line 11 last wrote it/);
  await assert.rejects(evaluate('summ'), /did you mean `sum`/);
  const memoryReference = frame.instructionPointerReference;
  const listing = await client.disassembleRequest({ memoryReference, instructionOffset: -100, instructionCount: 200 });
  assert.equal(listing.body?.instructions[100].address, memoryReference);
  assert.ok(listing.body?.instructions.some((i) => i.instruction.includes('s_endpgm')));
});

session('steps and continues both ways', async (client) => {
  const thread = { threadId: 1 };
  await client.hitBreakpoint(launch(3), { path: program, line: 9 });
  await stopsAt(client, 'step', 10, client.nextRequest(thread));
  await stopsAt(client, 'breakpoint', 9, client.stepBackRequest(thread));
  const breakpoints = [{ line: 3, condition: 'x == 1 && $wave == 0' }, { line: 9, condition: 'nothing' }];
  const set = await client.setBreakpointsRequest({ source: { path: program }, breakpoints });
  assert.deepEqual(set.body.breakpoints.map((b) => b.verified), [true, false]);
  await stopsAt(client, 'breakpoint', 3, client.continueRequest(thread));
  assert.equal((await stopsAt(client, 'breakpoint', 3, client.continueRequest(thread))).name, 'square');
  await stopsAt(client, 'breakpoint', 3, client.reverseContinueRequest(thread));
  const caller = await stopsAt(client, 'step', 11, client.stepOutRequest(thread));
  assert.equal((await client.evaluateRequest({ expression: 'i', frameId: caller.id })).body.result, '0');
  await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [] });
  await client.setDataBreakpointsRequest({ breakpoints: [{ dataId: 'out[6]' }] });
  await stopsAt(client, 'data breakpoint', 13, client.continueRequest(thread));
  await Promise.all([client.waitForEvent('terminated'), client.continueRequest(thread)]);
});

session('a finding is an exception', async (client) => {
  await stopsAt(client, 'exception', 12, Promise.all([client.configurationSequence(), client.launch(launch(1, 7))]));
  assert.equal((await client.exceptionInfoRequest({ threadId: 2 })).body.exceptionId, 'out-of-bounds');
});

session('a long run can be paused', async (client) => {
  await Promise.all([client.configurationSequence(), client.launch(launch(2e9))]);
  await Promise.all([client.assertStoppedLocation('pause', {}), client.pauseRequest({ threadId: 1 })]);
});

session('breakpoints may come before the launch', async (client) => {
  await Promise.all([client.waitForEvent('initialized'), client.initializeRequest()]);
  await client.setBreakpointsRequest({ source: { path: program }, breakpoints: [{ line: 11 }] });
  await client.configurationDoneRequest();
  await stopsAt(client, 'breakpoint', 11, client.launchRequest(launch(1)));
});
