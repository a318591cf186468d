// Times the engine that the job in the page's address names, and posts the times and a picture back.
//
// The engine's script exports load(canvas, job), which returns
//   turn(degrees)   turns the camera and the sun about +y, from where the file has them
//   shift(offset)   moves the camera and the lamps, number i by offset(i)
//   render()
//   settle()        optional; called once, after the first frame
//   check()         optional; throws if the last frame may have left a light out
const WARM_UP = 2; // frames between the first one and the timed ones
const LONG_ENOUGH = 20000; // ms, after which three timed frames will do

async function measure(job) {
    const [width, height] = job.size;
    const canvas = Object.assign(document.createElement('canvas'), { width, height }); // never shown or composited
    const { load } = await import(job.script);
    const started = performance.now();
    const engine = await load(canvas, job);
    const gl = canvas.getContext('webgl2');
    const pixel = new Uint8Array(4);

    const draw = async (frame) => {
        await new Promise(requestAnimationFrame); // an engine may draw shadows only once in each of these
        const sway = Math.sin(0.1 * frame);
        const start = performance.now();
        engine.turn(sway);
        engine.shift(i => [0.1 * sway * Math.cos(i), 0, 0.1 * sway * Math.sin(i)]);
        engine.render();
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel); // waits for the driver to finish
        const ms = performance.now() - start;
        engine.check?.();
        return ms;
    };

    await draw(0);
    const firstFrameAt = performance.now() - started;
    engine.settle?.();
    const times = [];
    const hasHadEnough = () => times.length >= WARM_UP + 3 && times.reduce((sum, ms) => sum + ms) > LONG_ENOUGH;
    while (times.length < WARM_UP + job.frames && !hasHadEnough()) times.push(await draw(times.length + 1));
    await draw(0);
    const png = canvas.toDataURL();
    if (gl.getError() || gl.isContextLost()) throw new Error('WebGL reported an error');
    const driver = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info').UNMASKED_RENDERER_WEBGL);
    return { times: times.slice(WARM_UP), first_frame_at: firstFrameAt, driver, png };
}

const answer = body => fetch('/', { method: 'POST', body: JSON.stringify(body) });
const fail = (...words) => answer({ error: words.join(' ').slice(0, 400) });
console.error = fail; // a missing texture or a broken shader is only logged, and would flatter the time
measure(JSON.parse(decodeURIComponent(location.hash.slice(1)))).then(answer, fail);
