import type { StoryParameters } from '../stories/support'

const withCode = (text: string) => text.split('`').map((part, at) => (at % 2 ? <code key={at}>{part}</code> : part))

/** The text under a story's picture: what to look for, what its colours mean, and how to move about. */
export function StoryCaption({ description, legend, hint }: StoryParameters & { description?: string }) {
  return (
    <figcaption>
      {description && <p>{withCode(description)}</p>}
      {legend && (
        <ul aria-label="Legend">
          {Object.entries(legend).map(([meaning, color]) => (
            <li key={meaning}>
              <span style={{ background: color }} /> {meaning}
            </li>
          ))}
        </ul>
      )}
      {hint && <small>{hint}</small>}
    </figcaption>
  )
}
