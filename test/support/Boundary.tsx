import { Component, type ReactNode } from 'react'

/** An error boundary that shows nothing once it has caught an error. */
export class Boundary extends Component<{ onError(error: Error): void; children: ReactNode }> {
  override state = { hasFailed: false }
  static getDerivedStateFromError = () => ({ hasFailed: true })
  override componentDidCatch = (error: Error) => this.props.onError(error)
  override render = () => (this.state.hasFailed ? null : this.props.children)
}
