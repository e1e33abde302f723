import { PropertyBinding, type Material, type Mesh, type Object3D } from 'three'

/**
 * `GLTFLoader` turns spaces in names into underscores and drops dots and a few other signs. Names are compared in that
 * form, so that both the name in Blender and the one in three.js match.
 */
export const comparable = (name: string): string => PropertyBinding.sanitizeNodeName(name.normalize())

/**
 * Returns an object's names, with the one to show first. `GLTFLoader` keeps a node's name in the file in `userData`.
 */
function namesOfObject({ name, userData, parent }: Object3D): unknown[] {
  // A node with several materials becomes a group, whose meshes have its mesh's name with a number added.
  const isPrimitive = userData.name === undefined && parent?.userData.name !== undefined
  return [userData.name, isPrimitive && name.replace(/_\d+$/, ''), name]
}

const isName = (name: unknown): name is string => typeof name === 'string' && name !== ''

/** Returns the names that match a part: those of its material, its mesh, and the mesh's ancestors up to `root`. */
export function namesOfPart(mesh: Mesh, material: Material | undefined, root: Object3D): string[] {
  const names: unknown[] = [material?.name]
  for (let object: Object3D | null = mesh; object; object = object === root ? null : object.parent)
    names.push(...namesOfObject(object))
  return names.filter(isName)
}

/** Lists the names of an object's meshes, of their ancestors and of their materials. Hidden ones are included. */
export function listNames(root: Object3D, withAliases = false): string[] {
  const names = new Set<string>()
  const visit = (object: Object3D): boolean => {
    if ('isSwardRoot' in object) return false
    const { isMesh, material } = object as Mesh
    if (object.children.filter(visit).length === 0 && !isMesh) return false
    const own = namesOfObject(object).filter(isName)
    const materials = isMesh ? [material].flat().map((each) => each?.name) : []
    for (const name of [...(withAliases ? own : own.slice(0, 1)), ...materials.filter(isName)]) names.add(name)
    return true
  }
  visit(root)
  return [...names].sort()
}
