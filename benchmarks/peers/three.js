// Draws a glTF file with three.js, by the file's own camera and lights. page.js has the interface.
//
// The setting `classic` is WebGLRenderer, and `clustered 64x24` is the node renderer on WebGL 2 with
// ClusteredLighting, in tiles of 64 pixels and 24 slices. Either may have a depth `pre-pass`.
import * as THREE from 'three';
import { RenderPipeline, WebGPURenderer } from 'three/webgpu';
import { mrt, normalView, output, pass, vec3, vec4 } from 'three/tsl';
import { ClusteredLighting } from 'three/addons/lighting/ClusteredLighting.js';
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js';
import { bloom } from 'three/addons/tsl/display/BloomNode.js';
import { ssao } from 'three/addons/tsl/display/SSAONode.js';
import { mergeGeometries } from 'three/addons/utils/BufferGeometryUtils.js';

const AMBIENT = 0.15;
const SWAY = 0.3; // metres by which a lamp may come nearer to a cluster

// A scene of few nodes is fastest drawn front to back; one of many, merged into one mesh per material.
function placedMeshes(root) {
    const meshes = root.getObjectsByProperty('isMesh', true);
    const placed = mesh => mesh.geometry.clone().applyMatrix4(mesh.matrixWorld);
    if (meshes.length < 1000) return meshes.map(mesh => new THREE.Mesh(placed(mesh), mesh.material));
    return [...Map.groupBy(meshes, mesh => mesh.material)].map(
        ([material, group]) => new THREE.Mesh(mergeGeometries(group.map(placed)), material));
}

function depthTwins(meshes) {
    const depthOnly = { colorWrite: false, polygonOffset: true, polygonOffsetFactor: 1, polygonOffsetUnits: 1 };
    return meshes.filter(({ material }) => !material.alphaTest).map(({ geometry, material: { side } }) =>
        Object.assign(new THREE.Mesh(geometry, new THREE.MeshBasicMaterial({ ...depthOnly, side })), { renderOrder: -1 }));
}

// One shadow map around the whole scene. The light's node is moved, since the map's camera sits on it.
function castShadows(sun, meshes) {
    const box = meshes.reduce((all, mesh) => all.expandByObject(mesh), new THREE.Box3());
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    sun.position.copy(center).addScaledVector(sun.getWorldDirection(new THREE.Vector3()), radius);
    sun.castShadow = true;
    sun.shadow.mapSize.set(2048, 2048);
    sun.shadow.normalBias = 0.05;
    Object.assign(sun.shadow.camera, { left: -radius, right: radius, bottom: -radius, top: radius, near: 0, far: 2 * radius });
    for (const mesh of meshes) mesh.castShadow = mesh.receiveShadow = true;
}

// The most lamps that touch the box around any cluster. The engine silently drops what a cluster has no room for, and
// pays for all the room that it has.
function fullestCluster(camera, lamps, canvas, tile, slices) {
    const balls = lamps.map(lamp =>
        new THREE.Sphere(lamp.position.clone().applyMatrix4(camera.matrixWorldInverse), lamp.distance + SWAY));
    const [columns, rows] = [canvas.width, canvas.height].map(pixels => Math.ceil(pixels / tile));
    const slope = Math.tan(THREE.MathUtils.degToRad(camera.fov / 2));
    const corner = (x, y, slice) => new THREE.Vector3((2 * x / columns - 1) * slope * camera.aspect,
        (2 * y / rows - 1) * slope, -1).multiplyScalar(camera.near * (camera.far / camera.near) ** (slice / slices));
    let fullest = 0;
    for (let cluster = 0; cluster < columns * rows * slices; cluster++) {
        const [x, y, slice] = [cluster % columns, Math.floor(cluster / columns) % rows, Math.floor(cluster / columns / rows)];
        const box = new THREE.Box3().setFromPoints([0, 1].flatMap(far => [0, 1].map(up => corner(x + up, y + up, slice + far))));
        fullest = Math.max(fullest, balls.filter(ball => box.intersectsSphere(ball)).length);
    }
    return fullest;
}

async function createRenderer(canvas, setting, camera, lamps) {
    const options = { canvas, antialias: false, alpha: false };
    const renderer = setting.includes('classic')
        ? new THREE.WebGLRenderer(options) : new WebGPURenderer({ ...options, forceWebGL: true });
    if (setting.includes('clustered') && lamps.length > 0) {
        const grid = setting.match(/(\d+)x(\d+)/).slice(1).map(Number);
        renderer.lighting = new ClusteredLighting(lamps.length, ...grid, fullestCluster(camera, lamps, canvas, ...grid) + 1);
    }
    await renderer.init?.();
    renderer.toneMapping = THREE.ACESFilmicToneMapping;
    renderer.shadowMap.enabled = true;
    renderer.setOpaqueSort((a, b) => a.renderOrder - b.renderOrder || a.z - b.z);
    return renderer;
}

// Occlusion comes from the depth and normals of the scene's own pass, which saves drawing it twice.
function withPost(renderer, scene, camera) {
    const drawn = pass(scene, camera).setMRT(mrt({ output, normal: normalView }));
    const occlusion = ssao(drawn.getTextureNode('depth'), drawn.getTextureNode('normal'), camera);
    occlusion.samples.value = 8;
    const color = drawn.getTextureNode();
    const pipeline = new RenderPipeline(renderer);
    pipeline.outputNode = color.mul(vec4(vec3(occlusion.getTextureNode().r), 1)).add(bloom(color, 0.04));
    return pipeline;
}

export async function load(canvas, { url, post, setting }) {
    const { scene: root, cameras: [camera] } = await new GLTFLoader().loadAsync(url);
    root.updateMatrixWorld();
    const [sun] = root.getObjectsByProperty('isDirectionalLight', true);
    const lamps = root.getObjectsByProperty('isPointLight', true);
    const meshes = placedMeshes(root);
    castShadows(sun, meshes);
    const scene = new THREE.Scene().add(new THREE.AmbientLight(0xffffff, AMBIENT * Math.PI), camera, sun, ...lamps, ...meshes);
    if (setting.includes('pre-pass')) scene.add(...depthTwins(meshes));
    const renderer = await createRenderer(canvas, setting, camera, lamps);
    const pipeline = post ? withPost(renderer, scene, camera) : null;

    const turned = [camera, sun].map(object => [object, object.quaternion.clone()]);
    const moved = [camera, ...lamps].map(object => [object, object.position.clone()]);
    return {
        turn(degrees) {
            const turn = new THREE.Quaternion().setFromAxisAngle(THREE.Object3D.DEFAULT_UP, THREE.MathUtils.degToRad(degrees));
            for (const [object, rest] of turned) object.quaternion.multiplyQuaternions(turn, rest);
        },
        shift(offset) {
            moved.forEach(([object, rest], i) => object.position.fromArray(offset(i)).add(rest));
        },
        render: () => pipeline ? pipeline.render() : renderer.render(scene, camera)
    };
}
