export interface TrampleProps {
  /** Metres around the object in which plants are pressed aside. @defaultValue 0.6 */
  radius?: number
  /** 0..1: at 1 the grass under it lies flat. @defaultValue 1 */
  strength?: number
  /** Seconds until the trail has stood up again. @defaultValue 4 */
  recovery?: number
}
