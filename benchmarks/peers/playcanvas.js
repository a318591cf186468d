// Draws a glTF file with PlayCanvas, by the file's own camera and lights. page.js has the interface.
import * as pc from 'playcanvas';

const AMBIENT = 0.15;
const CELLS = new pc.Vec3(64, 24, 32); // the light grid: coarser is slower, finer is no faster, from 64 to 1,024 lights

// The glTF falloff in place of the engine's 16 / (d² + 1), so that pictures can be compared. It costs no more.
const FALLOFF = `
float getFalloffWindow(float range, vec3 offset) {
    return saturate(1.0 - square(dot(offset, offset) / square(range)));
}
float getFalloffInvSquared(float range, vec3 offset) {
    return getFalloffWindow(range, offset) / max(dot(offset, offset), 1e-4);
}`;

function createApp(canvas) {
    const app = new pc.Application(canvas, { graphicsDeviceOptions: { antialias: false, alpha: false, stencil: false } });
    app.setCanvasResolution(pc.RESOLUTION_FIXED, canvas.width, canvas.height);
    pc.ShaderChunks.get(app.graphicsDevice, pc.SHADERLANGUAGE_GLSL).set('falloffInvSquaredPS', FALLOFF);
    app.scene.ambientLight = new pc.Color(AMBIENT, AMBIENT, AMBIENT).gamma();
    return app;
}

async function loadScene(app, url) {
    // The importer clamps intensity to 2 and takes colours for sRGB; the engine's diffuse term lacks the 1 / π.
    const postprocess = ({ color = [1, 1, 1], intensity = 1 }, { light }) => {
        light.color = new pc.Color(...color.map(c => c * intensity / Math.PI)).gamma();
        light.intensity = 1;
        light.enabled = true;
    };
    const asset = new pc.Asset('scene', 'container', { url }, null, { light: { postprocess } });
    await new Promise((resolve, reject) => {
        asset.on('load', resolve);
        asset.on('error', error => reject(new Error(error)));
        app.assets.add(asset);
        app.assets.load(asset);
    });
    for (const { resource } of asset.resource.textures) {
        Object.assign(resource, { minFilter: pc.FILTER_LINEAR_MIPMAP_LINEAR, magFilter: pc.FILTER_LINEAR, anisotropy: 1 });
    }
    const root = asset.resource.instantiateRenderEntity();
    app.root.addChild(root);
    return root;
}

// A scene of few nodes is fastest drawn front to back; one of many, merged into one mesh per material.
function orderDraws(app, renders) {
    if (renders.length < 100) {
        app.scene.layers.getLayerById(pc.LAYERID_WORLD).opaqueSortMode = pc.SORTMODE_FRONT2BACK;
        return;
    }
    const group = app.batcher.addGroup('static', false, 1000);
    for (const render of renders) render.batchGroupId = group.id;
    app.batcher.generate();
}

// One shadow map that reaches as far as the camera sees geometry.
function castShadows(sun, camera, renders) {
    const { forward } = camera.entity;
    const eye = camera.entity.getPosition();
    let reach = 0;
    for (const { aabb: { center, halfExtents: half } } of renders.flatMap(render => render.meshInstances)) {
        const depth = center.clone().sub(eye).dot(forward);
        const extent = Math.abs(forward.x * half.x) + Math.abs(forward.y * half.y) + Math.abs(forward.z * half.z);
        reach = Math.max(reach, depth + extent);
    }
    Object.assign(sun, {
        castShadows: true, shadowType: pc.SHADOW_PCF1_16F, shadowResolution: 2048, numCascades: 1,
        shadowUpdateMode: pc.SHADOWUPDATE_REALTIME, shadowDistance: Math.min(reach + 1, camera.farClip),
        shadowBias: 0.2, normalOffsetBias: 0.05
    });
}

function clusterLights(scene, count) {
    scene.clusteredLightingEnabled = count > 0;
    Object.assign(scene.lighting, {
        shadowsEnabled: false, cookiesEnabled: false, areaLightsEnabled: false,
        maxLights: count, maxLightsPerCell: count + 1, cells: CELLS
    });
}

// The most lights in any cell in the last frame. The engine silently drops what a full cell has no room for.
function fullestCell(app) {
    const grids = app.renderer.worldClustersAllocator._allocated;
    const fullest = Math.max(0, ...grids.map(grid => grid.counts.reduce((a, b) => Math.max(a, b))));
    if (fullest >= app.scene.lighting.maxLightsPerCell) throw new Error('a light cell is full: lights may be dropped');
    return fullest;
}

function addPost(app, camera) {
    const frame = new pc.CameraFrame(app, camera);
    frame.rendering.toneMapping = camera.toneMapping;
    Object.assign(frame.ssao, { type: pc.SSAOTYPE_COMBINE, radius: 0.5, scale: 0.5 });
    frame.rendering.renderFormats = [pc.PIXELFORMAT_RGBA16F]; // faster on llvmpipe than the default, RG11B10F
    frame.bloom.intensity = 0.04;
    frame.update();
}

export async function load(canvas, { url, post }) {
    const app = createApp(canvas);
    const root = await loadScene(app, url);
    const [camera] = root.findComponents('camera');
    const renders = root.findComponents('render');
    const lights = root.findComponents('light');
    const sun = lights.find(light => light.type === 'directional');
    const lamps = lights.filter(light => light !== sun);
    Object.assign(camera, { enabled: true, clearColor: pc.Color.BLACK, toneMapping: pc.TONEMAP_ACES });
    castShadows(sun, camera, renders);
    clusterLights(app.scene, lamps.length);
    orderDraws(app, renders);
    if (post) addPost(app, camera);

    const turned = [camera, sun].map(({ entity }) => [entity, entity.getRotation().clone()]);
    const moved = [camera, ...lamps].map(({ entity }) => [entity, entity.getPosition().clone()]);
    return {
        turn(degrees) {
            const turn = new pc.Quat().setFromAxisAngle(pc.Vec3.UP, degrees);
            for (const [entity, rest] of turned) entity.setRotation(turn.clone().mul(rest));
        },
        shift(offset) {
            moved.forEach(([entity, rest], i) => entity.setPosition(new pc.Vec3(offset(i)).add(rest)));
        },
        render() {
            app.update(1 / 60);
            app.render();
        },
        // The whole grid is cleared and uploaded every frame, so it keeps just enough room for the sway.
        settle() {
            app.scene.lighting.maxLightsPerCell = Math.ceil(fullestCell(app) * 1.1) + 4;
        },
        check: () => fullestCell(app)
    };
}
