// The controls after the redesign, from Radix and the libraries that usually go with it.
import { useVirtualizer } from '@tanstack/react-virtual';
import { EditorContent, useEditor } from '@tiptap/react';
import StarterKit from '@tiptap/starter-kit';
import { Command } from 'cmdk';
import { OTPInput } from 'input-otp';
import { AlertDialog, DropdownMenu, Popover, Select, Slider, Switch, Tabs, Tooltip } from 'radix-ui';
import { useRef, useState } from 'react';
import { DayPicker } from 'react-day-picker';
import { useDropzone } from 'react-dropzone';
import ReactSelect from 'react-select';
import { Toaster, toast } from 'sonner';

export const Button = (props) => <button type="button" className="inline-flex h-9 rounded-md px-4" {...props} />;

export const Plan = ({ value, onChange, dead }) => (
  <Select.Root name="plan" value={value} onValueChange={onChange} open={dead ? false : undefined}>
    <label htmlFor="plan">Billing</label>
    <Select.Trigger id="plan">
      <Select.Value />
    </Select.Trigger>
    <Select.Portal>
      <Select.Content position="popper">
        {['Monthly', 'Weekly'].map((plan) => (
          <Select.Item key={plan} value={plan.toLowerCase()}>
            <Select.ItemText>{plan}</Select.ItemText>
          </Select.Item>
        ))}
      </Select.Content>
    </Select.Portal>
  </Select.Root>
);

export const Toggle = ({ label, value, onChange }) => (
  <div>
    <Switch.Root id="toggle" checked={value} onCheckedChange={onChange} />
    <label htmlFor="toggle">{label}</label>
  </div>
);

export function Editor({ value, onChange }) {
  const onUpdate = ({ editor }) => onChange(editor.getText());
  return <EditorContent editor={useEditor({ extensions: [StarterKit], content: value, onUpdate })} />;
}

export const Delete = ({ question, onSure }) => (
  <AlertDialog.Root>
    <AlertDialog.Trigger>Delete</AlertDialog.Trigger>
    <AlertDialog.Portal>
      <AlertDialog.Content>
        <AlertDialog.Title>{question}</AlertDialog.Title>
        <AlertDialog.Description>This cannot be undone.</AlertDialog.Description>
        <AlertDialog.Cancel>Cancel</AlertDialog.Cancel>
        <AlertDialog.Action onClick={onSure}>Continue</AlertDialog.Action>
      </AlertDialog.Content>
    </AlertDialog.Portal>
  </AlertDialog.Root>
);

export const Copy = ({ onCopy }) => (
  <DropdownMenu.Root>
    <DropdownMenu.Trigger aria-label="Open menu">⋯</DropdownMenu.Trigger>
    <DropdownMenu.Portal>
      <DropdownMenu.Content>
        <DropdownMenu.Item>Print</DropdownMenu.Item>
        <DropdownMenu.Item onSelect={onCopy}>Duplicate</DropdownMenu.Item>
      </DropdownMenu.Content>
    </DropdownMenu.Portal>
  </DropdownMenu.Root>
);

export const Note = ({ save }) => (
  <>
    <input aria-label="Note" />
    <Button onClick={() => save().then((answer) => toast(answer.message))}>Save</Button>
    <Toaster />
  </>
);

export function Day({ value, onChange }) {
  const [open, setOpen] = useState(false);
  const choose = (day) => {
    onChange(day.toLocaleDateString('sv'));
    setOpen(false);
  };
  return (
    <Popover.Root open={open} onOpenChange={setOpen}>
      <Popover.Trigger>{value || 'Pick a day'}</Popover.Trigger>
      <Popover.Portal>
        <Popover.Content>
          <DayPicker mode="single" defaultMonth={new Date(2030, 1)} onSelect={choose} />
        </Popover.Content>
      </Popover.Portal>
    </Popover.Root>
  );
}

export function LongList({ items }) {
  const box = useRef(null);
  const list = useVirtualizer({ count: items.length, getScrollElement: () => box.current, estimateSize: () => 30 });
  return (
    <div ref={box} data-testid="scroller" style={{ height: 300, overflow: 'auto' }}>
      <table aria-rowcount={items.length} style={{ height: list.getTotalSize(), position: 'relative', width: '100%' }}>
        <tbody>
          {list.getVirtualItems().map(({ index, start }) => (
            <tr key={index} aria-rowindex={index + 1} style={{ position: 'absolute', top: start }}>
              <td>{items[index]}</td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export const Sections = ({ parts, dead }) => (
  <Tabs.Root defaultValue="Method" value={dead ? 'Method' : undefined}>
    <Tabs.List>
      {Object.keys(parts).map((title) => (
        <Tabs.Trigger key={title} value={title}>
          {title}
        </Tabs.Trigger>
      ))}
    </Tabs.List>
    {Object.entries(parts).map(([title, text]) => (
      <Tabs.Content key={title} value={title} forceMount>
        <p>{text}</p>
      </Tabs.Content>
    ))}
  </Tabs.Root>
);

export const Finder = ({ items, fits, onChoose }) => (
  <Command filter={(item, words) => Number(fits(item, words))}>
    <Command.Input placeholder="Find a dish" />
    <Command.List>
      {items.map((item) => (
        <Command.Item key={item} onSelect={onChoose}>
          {item}
        </Command.Item>
      ))}
    </Command.List>
  </Command>
);

export const Hinted = ({ hint, children }) => (
  <Tooltip.Provider>
    <Tooltip.Root>
      <Tooltip.Trigger>{children}</Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content>{hint}</Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  </Tooltip.Provider>
);

export const Amount = ({ value, onChange }) => (
  <Slider.Root
    max={30}
    value={[value]}
    onValueChange={([next]) => onChange(next)}
    style={{ position: 'relative', display: 'block', height: 30 }}
  >
    <Slider.Track />
    <Slider.Thumb aria-label="Guests" />
  </Slider.Root>
);

export const Several = ({ options, onChange }) => (
  <ReactSelect
    isMulti
    aria-label="Diets"
    options={options.map((label) => ({ label, value: label }))}
    onChange={(chosen) => onChange(chosen.map(({ value }) => value))}
  />
);

export function Upload({ onFile }) {
  const { getRootProps, getInputProps } = useDropzone({ onDrop: ([file]) => onFile(file) });
  return (
    <div {...getRootProps()}>
      <input {...getInputProps()} />
      <p>Drop a file here, or click to choose one</p>
    </div>
  );
}

export const Code = ({ onCode }) => (
  <OTPInput
    maxLength={6}
    aria-label="Code"
    onComplete={onCode}
    render={({ slots }) => <p>{slots.map(({ char }) => char ?? '_').join(' ')}</p>}
  />
);
