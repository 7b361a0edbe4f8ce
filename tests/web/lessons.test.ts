// Every lesson, in the page and on the desktop.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { globSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, before, test } from "node:test";
import { desktop, openSite, ROOT, settle, startCommands, waitForText, waitForTitle } from "./site.ts";

const site = await openSite();
const folder = mkdtempSync(join(tmpdir(), "wavestep-web-"));
const { lessons } = JSON.parse(desktop(["lessons", "--json"]).stdout);
let page, runInPage;

before(async () => {
    page = await site.visit();
    runInPage = await startCommands(page);
});

after(async () => {
    rmSync(folder, { recursive: true });
    await site.close();
});

// An unknown name is answered with the list of all.
function dataOf(name) {
    const { hint } = JSON.parse(desktop(["run", name, "--json", "--print", "no-such-buffer"]).stdout)
        .errors[0];
    return hint.replace("choose from ", "").split(", ");
}

test("the first visit plays the waterfall hang, with no compiler", async () => {
    await waitForTitle(page, /waterfall-hang.*\[playing\]/);
    assert.ok(!site.requested.includes("glslang.bin"));
    await waitForText(page, "#caption", "Helpers with any other material stay");
    assert.ok(lessons.length > 90);
});

for (const { name, question } of lessons)
    test(`${name} opens, and has the desktop's values, findings and costs`, async () => {
        await page.evaluate((name) => (location.hash = `lesson=${name}`), name);
        await settle(page, new RegExp(`^\\d+-${name}\\.yaml.*\\[question\\]`));
        assert.equal(await page.textContent("#caption"), question.replaceAll("`", ""));
        await page.evaluate((name) => (location.hash = `lesson=${name}&start=answer`), name);

        const data = dataOf(name);
        const saves = (prefix) => data.flatMap((one, i) => ["--save", `${one}=${prefix}${i}.bin`]);
        const running = runInPage(["run", name, "--json", ...saves("")]);
        const { status, stdout } = desktop(["run", name, "--json", ...saves(`${folder}/`)]);
        const ours = await running;
        const hashOf = (file) =>
            createHash("sha256")
                .update(readFileSync(join(folder, file)))
                .digest("base64");
        for (const key of ["findings", "stats", "expect"])
            assert.deepEqual(ours.report[key], JSON.parse(stdout)[key]);
        data.forEach((one, i) => assert.equal(ours.hashes[`${i}.bin`], hashOf(`${i}.bin`), one));
        assert.equal(ours.status, status);
        await settle(page, new RegExp(`^\\d+-${name}\\.yaml.*\\[answer\\]`));
    });

test("every exercise opens with a goal unmet, and its HLSL or GLSL solution passes", async () => {
    for (const path of globSync("programs/exercises/*exercise*.yaml", { cwd: ROOT })) {
        await page.evaluate((path) => (location.hash = `file=${path}`), path);
        await settle(page, new RegExp(`${path.replace(/.*\//, "")}.*step`));
        const solution = readFileSync(join(ROOT, path), "utf8").match(/solution: (\S+)/)[1];
        const starter = solution.replace("solutions/", "");
        const gradeOf = async (file) =>
            (await runInPage(["grade", path, `programs/exercises/${file}`, "--json"])).status;
        assert.equal(await gradeOf(starter), 1, starter);
        if (/\.(hlsl|comp)$/.test(solution)) {
            await page.evaluate(
                (path) =>
                    files.set(
                        "programs/exercises/mine" + path.match(/\.\w+$/),
                        files.get(`programs/exercises/${path}`),
                    ),
                solution,
            );
            assert.equal(await gradeOf(`mine${solution.match(/\.\w+$/)}`), 0, solution);
        }
    }
});

test("the lecture runs from two keys, and its address follows", async () => {
    await page.evaluate(() => (location.hash = "lesson=ninety-minutes"));
    await settle(page, /slide 1 of/);
    await page.keyboard.press("PageDown");
    await settle(page, /slide 2 of/);
    await page.reload();
    await settle(page, /slide 2 of/);
    await page.keyboard.press("PageUp");
    await settle(page, /slide 1 of/);
});
