/** The outline of one blade or card at one level of detail. Its shader says what each vertex's two numbers mean. */
export interface LodGeometry {
  vertices: number[]
  indices: number[]
}
