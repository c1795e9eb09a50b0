# Written by `cargo xtask kernels`.
lw $5, 24($4)
lw $6, 32($4)
lw $12, 0($4)
lw $9, 12($4)
lw $8, 28($4)
lw $2, 20($4)
lw $11, 4($4)
lw $10, 8($4)
lw $3, 40($4)
sll $5, $5, 11
move $1, $7
202:
mult $5, $12
addiu $2, $2, -1
lw $24, 16($1)
mfhi $14
nop
nop
mult $24, $12
lui $13, 8192
lw $15, 20($1)
mfhi $7
sll $14, $14, 5
subu $14, $13, $14
mult $8, $11
sll $13, $7, 3
lw $25, 8($1)
mfhi $7
sll $7, $7, 3
addu $7, $13, $7
mult $15, $12
addu $7, $25, $7
sw $7, 8($1)
lw $25, 12($1)
mfhi $7
sll $13, $7, 3
nop
mult $6, $11
mfhi $7
sll $7, $7, 3
addu $7, $13, $7
mult $24, $14
mfhi $13
addu $7, $25, $7
sll $24, $13, 3
mult $8, $12
mfhi $13
sll $13, $13, 3
nop
mult $15, $14
mfhi $15
addu $13, $24, $13
sw $13, 16($1)
mult $6, $12
sll $15, $15, 3
mfhi $13
addu $11, $11, $9
sll $13, $13, 3
mult $12, $10
sw $7, 12($1)
addu $13, $15, $13
mfhi $7
sw $13, 20($1)
addiu $1, $1, 24
mult $14, $10
sll $7, $7, 3
addu $11, $11, $7
mfhi $7
sll $7, $7, 3
beq $2, $0, 712f
addu $12, $12, $7
722:
bne $1, $3, 202b
nop
222:
sw $12, 0($4)
sw $11, 4($4)
sw $2, 20($4)
move $2, $0
jr $31
addiu $29, $29, 0
712:
lw $2, 16($4)
move $12, $0
b 722b
move $11, $0
