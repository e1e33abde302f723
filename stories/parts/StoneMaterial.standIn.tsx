/** A plain grey, in place of the story's painted stone. */
export const StoneMaterial = () => <meshStandardMaterial color="#a39e93" />
