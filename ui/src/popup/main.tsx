import { mount } from "../widgets/mount";
import { Popup } from "./Popup";
import "../styles/popup.css";

mount(<Popup />);
