import { render } from 'preact';

render(<h1>Headgate console</h1>, document.body);
