mod arguments;
mod new;
